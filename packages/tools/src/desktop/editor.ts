/**
 * What a window of VS Code, or of an editor built on it such as Cursor, says in its tree. It goes by the workbench's own
 * ids and classes, and by words only where there is nothing else.
 */
import { flatten, hasState, type LiveElement, printable, textOf, typedTexts } from '@paneproof/model';
import { captionOf } from './kinds.js';

export interface EditorSummary {
  project?: string;
  openFiles: { name: string; active: boolean; unsaved: boolean }[];
  /** Of the active editor. */
  text?: string;
  selection?: string;
  cursor?: { line: number; column: number };
  problemCounts?: { errors: number; warnings: number };
  /** Those that the Problems view shows. */
  problems: string[];
  branch?: string;
  terminal?: string;
  /** Whether an editor or terminal shows that keeps its text out of the tree. */
  withholdsText: boolean;
}

const LONGEST_TEXT = 10_000;
/** A title is `file - project - product`, and may go on with the file's state or a browser's name. */
const KNOWN_PRODUCT = /^(.*) [-–—] (?:Visual Studio Code|Cursor|VSCodium|Code - OSS|code-server)\b/;
const ANY_PRODUCT = /^(.*) [-–—] /;
const AFTER_FILE = / [-–—] (.+)/;

const hasClass = (element: LiveElement, name: string): boolean => !!element.className?.split(' ').includes(name);
const numbersIn = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);

/** Nothing for any other window. */
export function summarizeEditor(window: LiveElement): EditorSummary | undefined {
  const all = flatten(window);
  const byId = (id: string): LiveElement[] => all.filter((each) => each.id === id).flatMap(flatten);
  const editorPart = byId('workbench.parts.editor');
  if (editorPart.length === 0) return undefined;
  const statusText = (id: string): string => byId(id).map(captionOf).findLast(Boolean) ?? '';

  const editors = editorPart.filter((each) => hasClass(each, 'native-edit-context') || hasClass(each, 'inputarea'));
  const tabs = editorPart.filter(({ role }) => role === 'tab');
  const editor = activeEditor(editors, window.name);
  const terminals = all.filter((each) => hasClass(each, 'xterm-accessibility-tree'));
  const isReadable = byId('status.editor.screenReaderMode').length > 0 || terminals.length > 0 || !!editor?.value;
  const [line, column] = numbersIn(statusText('status.editor.selection'));
  // The counts stand apart from any word only in what is drawn.
  const [errors, warnings] = byId('status.problems')
    .filter(({ role }) => role === 'text')
    .flatMap(({ name }) => numbersIn(name));
  return {
    project: projectOf(byId('workbench.view.explorer'), window.name, tabs.map(fileOf)),
    openFiles: tabs.map((tab) => ({
      name: fileOf(tab),
      active: hasState(tab, 'selected'),
      unsaved: hasClass(tab, 'dirty'),
    })),
    text: isReadable ? editor?.value : undefined,
    selection: editor?.selectedText,
    cursor: line !== undefined && column !== undefined ? { line, column } : undefined,
    problemCounts: errors !== undefined && warnings !== undefined ? { errors, warnings } : undefined,
    problems: problemsOf(byId('workbench.panel.markers')),
    // After the name come marks for changed, staged and conflicting files.
    branch: statusText('status.scm.0').replace(/[*+!]+$/, '') || undefined,
    terminal: terminals.map(rowsOf).join('\n') || undefined,
    withholdsText: !isReadable && (editors.length > 0 || all.some((each) => hasClass(each, 'xterm-helper-textarea'))),
  };
}

/** Of several side by side, the one with the keyboard, or else the one that the title names. */
function activeEditor(editors: LiveElement[], title: string): LiveElement | undefined {
  const isNamed = ({ name }: LiveElement): boolean => name !== '' && title.includes(name.replace(/, .*/, ''));
  return editors.find((each) => hasState(each, 'focused')) ?? editors.find(isNamed) ?? editors[0];
}

/** A tab's name goes on with ", preview" or its group; what it draws does not. */
function fileOf(tab: LiveElement): string {
  const label = flatten(tab).find((each) => hasClass(each, 'monaco-icon-label-container'));
  const drawn = label && flatten(label).find(({ role }) => role === 'text');
  return drawn?.name || tab.name.replace(/, .*/, '');
}

/** The Explorer's first section is "Explorer Section: shop". While another view shows, only the title tells. */
function projectOf(explorer: LiveElement[], title: string, files: string[]): string | undefined {
  const headings = explorer.filter(({ role }) => role === 'heading');
  const named = headings.map(({ name }) => /^[^:：]+[:：]\s*(.+)/.exec(name)?.[1]).find(Boolean);
  if (named || explorer.length > 0) return named;
  const start = (KNOWN_PRODUCT.exec(title) ?? ANY_PRODUCT.exec(title))?.[1]?.replace(/^● /, '') ?? '';
  const [file] = files.filter((name) => start.startsWith(name)).sort((a, b) => b.length - a.length);
  return file ? AFTER_FILE.exec(start.slice(file.length))?.[1] : start || undefined;
}

function problemsOf(view: LiveElement[]): string[] {
  let file = '';
  return view
    .filter(({ role }) => role === 'treeitem')
    .flatMap((item) => {
      const isFile = hasState(item, 'expanded') || hasState(item, 'collapsed');
      const isProblem = flatten(item).some((each) => hasClass(each, 'marker-message'));
      if (isFile && !isProblem) file = fileOf(item);
      return isProblem ? [`${file}: ${item.name}`] : [];
    });
}

function rowsOf(terminal: LiveElement): string {
  const rows = terminal.children.map((row) => textOf(row).replaceAll('\u00a0', ' ').trimEnd());
  return rows.join('\n').trimEnd();
}

/** A line a fact. A text of several lines follows its heading, with a bar before each. */
export function printEditor(summary: EditorSummary): string[] {
  const { project, openFiles, text, selection, cursor, problemCounts, problems, branch, terminal } = summary;
  const fact = (label: string, value: string | undefined): string[] => (value ? [`${label}: ${printable(value)}`] : []);
  const block = (label: string, whole: string | undefined): string[] => {
    if (whole === undefined) return [];
    const rest = whole.length > LONGEST_TEXT ? ` (the first ${LONGEST_TEXT} of ${whole.length} characters)` : '';
    const lines = typedTexts
      .redact(whole)
      .slice(0, LONGEST_TEXT)
      .replace(/\r?\n$/, '')
      .split(/\r?\n/);
    return [`${label}${rest}:`, ...lines.map((line) => `  | ${line.split('\t').map(printable).join('\t')}`)];
  };
  const files = openFiles.map(({ name, active, unsaved }) => {
    const marks = [active && 'active', unsaved && 'unsaved'].filter(Boolean).join(', ');
    return JSON.stringify(name) + (marks && ` (${marks})`);
  });
  const advice = 'not in the tree. Set "editor.accessibilitySupport" to "on" in the editor.';
  return [
    ...fact('Project', project),
    ...fact('Branch', branch),
    ...fact('Open files', files.join(', ')),
    ...fact('Cursor', cursor && `line ${cursor.line}, column ${cursor.column}`),
    ...block('Selection', selection),
    ...block('Text', text),
    ...fact('Problems', problemCounts && `errors ${problemCounts.errors}, warnings ${problemCounts.warnings}`),
    ...problems.map((problem) => `  ${printable(problem)}`),
    ...block('Terminal', terminal),
    ...fact('Editor and terminal text', summary.withholdsText ? advice : undefined),
  ];
}
