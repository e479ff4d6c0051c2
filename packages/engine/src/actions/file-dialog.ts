import path from 'node:path';
import {
  describeElement,
  flatten,
  hasState,
  ignoreCode,
  invalid,
  isSelected,
  kindsOf,
  type LiveElement,
  PaneproofError,
  type Point,
  parseChord,
  type Role,
  type Selector,
  TreeIndex,
  unsupported,
  visiblePart,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, pause, retry } from '../calls/retry.js';
import type { AppContext } from '../context.js';
import { assertHasTree, type Resolved, refresh } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';
import { actionable, type Find, waitOut } from './actionability.js';
import { catchUp } from './catch-up.js';
import { click, realClick } from './click.js';
import { notOffered, realInputRefusal, sendCommand } from './delivery.js';
import { fill } from './fill.js';
import { sendKeys } from './keys.js';
import { disabledProblem } from './problems.js';

const FILE_VIEWS = new Set<Role>(['table', 'list', 'tree', 'treegrid']);
const NAME_FIELDS = new Set<Role>(['textbox', 'combobox']);
const MOST_PRESSES = 3;

/** Completes an open or save dialog: puts the path in its name field, or selects the files in its list, and accepts it. */
export async function chooseFile(call: Call, app: AppContext, files: readonly string[]): Promise<void> {
  const [file = '', ...more] = files;
  if (more.some((each) => path.dirname(each) !== path.dirname(file)))
    throw invalid('a dialog takes several files only from one folder');
  call.waitingFor = 'an open or save dialog';
  const dialog = await retry(call, () => findDialog(call, app));
  const refusal = await realInputRefusal(call, dialog.element.window);
  const { showPath, acceptAt, takesQuotedPaths } = dialog.element.input ?? {};
  const what = files.map((each) => JSON.stringify(each)).join(', ');
  if (showPath && acceptAt) {
    if (refusal) throw notOffered(call, dialog, 'enter a path', refusal);
    if (more.length === 0) return typeBlindly(call, dialog, file, { showPath, acceptAt });
    throw unsupported(`${describeElement(dialog.element)} has no accessibility tree, and so takes only one file`);
  }

  call.waitingFor = `${describeElement(dialog.element)} to take ${what}`;
  const selects = more.length > 0 && !takesQuotedPaths;
  if (selects && refusal) throw notOffered(call, dialog, 'select several files', refusal);
  if (selects) await selectFiles(call, dialog, files);
  else await enterPath(call, dialog, more.length > 0 ? files.map((each) => `"${each}"`).join(' ') : file);
  const known = new Set((await app.driver.windows(call.signal)).map(({ id }) => id));
  await submit(call, dialog, selects ? () => findDialog(call, app) : () => findField(call, app));
  // A question about several files can only be a complaint.
  await waitForAnswer(call, dialog, more.length > 0 ? undefined : known, what);
}

async function enterPath(call: Call, dialog: Resolved, text: string): Promise<void> {
  const { showPath, showFolder } = dialog.element.input ?? {};
  // Some open dialogs show the field only when asked.
  if (showPath && !nameFieldOf(dialog.element)) {
    const refusal = await realInputRefusal(call, dialog.element.window);
    if (refusal) throw notOffered(call, dialog, 'enter a path', refusal);
    for (const key of showFolder ? [showFolder, showPath] : [showPath])
      await sendKeys(call, async () => dialog, parseChord(key));
  }
  await fill(call, () => findField(call, dialog.app), text, { completed: text + path.sep });
}

async function submit(call: Call, dialog: Resolved, findFocus: Find): Promise<void> {
  // A dialog may check the name before it enables its button, and ignores Enter until then.
  await retry(call, async () => {
    const button = flatten((await findDialog(call, dialog.app)).element).find(({ isDefault }) => isDefault);
    if (button) waitOut(disabledProblem(button));
  });
  if (call.input !== 'physical' && (await retry(call, () => sendCommand(call, dialog, { type: 'submit' })))) return;
  const refusal = await realInputRefusal(call, dialog.element.window);
  if (refusal) throw notOffered(call, dialog, 'accept it', refusal);
  await sendKeys(call, findFocus, parseChord('Enter'));
}

/** Opens their folder, and clicks each. */
async function selectFiles(call: Call, dialog: Resolved, files: readonly string[]): Promise<void> {
  const { app, element } = dialog;
  const folder = path.dirname(files[0] ?? '');
  await enterPath(call, dialog, folder);
  await submit(call, dialog, () => findField(call, app));
  // The folder that was open may have files of the same names.
  await retry(call, async () => {
    const parts = flatten(await refresh(call, dialog, { facets: ['text'], deep: true }));
    const isTyped = parts.some(({ role, value }) => role === 'textbox' && value?.startsWith(folder));
    // Swing leaves the path in its field.
    const isNamed = parts.some(({ role, value }) => role === 'combobox' && value === path.basename(folder));
    if (isTyped && !isNamed) throw new NotYet(`${JSON.stringify(folder)} has not opened`);
  });
  // Nothing shows that this is still to come, and it would undo the clicks.
  await pause(call, element.input?.clearsSelectionAfter ?? 0);
  await catchUp(call, app);
  const itemOf = (file: string): Find => {
    const named = (role: Role): Selector => [
      { kind: 'window', which: element.window?.id ?? 0 },
      { kind: 'role', role, name: { kind: 'exact', text: path.basename(file) }, filters: [] },
    ];
    const selector: Selector = [...named('cell'), { kind: 'or', selector: named('listitem') }];
    return actionable(call, { desktop: call.desktop, app, selector });
  };
  const items = [...new Set(files)].map(itemOf);
  for (const [at, item] of items.entries()) await click(call, item, { modifiers: at > 0 ? ['Control'] : [] });
  for (const item of items)
    if (!isSelected((await retry(call, item)).element))
      throw new PaneproofError('NO_EFFECT', `${describeElement(element)} takes only one file`);
}

async function findField(call: Call, app: AppContext): Promise<Resolved> {
  const found = await findDialog(call, app);
  const element = nameFieldOf(found.element);
  if (!element) throw new NotYet(`${describeElement(found.element)} shows no field for a file name`);
  return { ...found, element };
}

/** For a dialog without a tree, as Chromium and Electron show. */
async function typeBlindly(
  call: Call,
  dialog: Resolved,
  file: string,
  { showPath, acceptAt }: { showPath: string; acceptAt: Point },
): Promise<void> {
  if (/[\t\r\n]/.test(file))
    throw unsupported(`a tab or line break cannot be typed into ${describeElement(dialog.element)}`);
  const known = new Set((await dialog.app.driver.windows(call.signal)).map(({ id }) => id));
  const find: Find = () => findDialog(call, dialog.app);
  // Delete drops what the dialog may have added to complete the name.
  for (const keys of [parseChord(showPath), parseChord('Control+A'), file, parseChord('Delete')])
    await sendKeys(call, find, keys);
  // Enter would press Cancel, which Chromium makes the default. The button is disabled until the name has been checked.
  for (let presses = 0; presses < MOST_PRESSES; presses++) {
    await keepTrying(call, async () => realClick(call, await find(), { position: acceptAt }), TIMEOUTS.fileDialog);
    if (await answers(call, dialog, known, TIMEOUTS.fileDialog)) return;
  }
  await waitForAnswer(call, dialog, known, JSON.stringify(file));
}

/** The newest window, if it is a dialog that lists files. */
async function findDialog(call: Call, app: AppContext): Promise<Resolved> {
  const root = await app.driver.read({ facets: ['bounds'], hidden: false, dialogsOnly: true }, call.signal);
  assertHasTree(app, root);
  const element = root.children.findLast(
    ({ window }) => window && window.kind !== 'popup' && !window.host && window.state !== 'minimized',
  );
  if (!element || !kindsOf('dialog').includes(element.role)) throw new NotYet('no dialog is open');
  if (!element.input?.acceptAt && !flatten(element).some(({ role }) => FILE_VIEWS.has(role)))
    throw new NotYet(`${describeElement(element)} lists no files`);
  return { app, element, index: new TreeIndex(root) };
}

/** File dialogs open with the focus in that field, whatever their language calls it. Windows' is a combo box. */
function nameFieldOf(dialog: LiveElement): LiveElement | undefined {
  const parts = flatten(dialog);
  const isAboveEnd = (field: LiveElement): boolean =>
    parts.some((view) => {
      const area = FILE_VIEWS.has(view.role) && visiblePart(view);
      return area && field.bounds && field.bounds.y < area.y + area.height;
    });
  const fields = parts
    .filter((element) => NAME_FIELDS.has(element.role) && hasState(element, 'editable'))
    .filter((field) => !dialog.input?.hasNameOnTop || isAboveEnd(field));
  return (
    fields.find((field) => hasState(field, 'focused')) ??
    (fields.length === 1 ? fields[0] : fields.find(({ name }) => name))
  );
}

/** The dialog closes, or asks something in a window of its own, such as whether to replace the file. */
async function answers(
  call: Call,
  { app, element }: Resolved,
  known: Set<number> | undefined,
  timeout: number,
): Promise<boolean> {
  const attempt = async (): Promise<void> => {
    const windows = await app.driver.windows(call.signal);
    const asks = known && windows.some(({ id, kind }) => kind !== 'popup' && !known.has(id));
    if (!asks && windows.some(({ id }) => id === element.window?.id)) throw new NotYet('the dialog is still open');
  };
  const result = await keepTrying(call, attempt, timeout).catch(ignoreCode('APP_EXITED'));
  return !(result instanceof NotYet);
}

async function waitForAnswer(
  call: Call,
  dialog: Resolved,
  known: Set<number> | undefined,
  what: string,
): Promise<void> {
  if (await answers(call, dialog, known, Number.POSITIVE_INFINITY)) return;
  throw new PaneproofError('NO_EFFECT', `${describeElement(dialog.element)} did not accept ${what}, and is still open`);
}
