/** The `text` of `state`. */
import { printable, type Rect } from '@paneproof/model';
import { describeEntry, printRect, quote } from './describe.js';
import { printEditor, summarizeEditor } from './editor.js';
import type { Entry } from './entries.js';
import type { Screen } from './screen.js';

export interface Listed extends Entry {
  ref: string;
  /** The part of it that is on screen and not covered. */
  seen: Rect | undefined;
}

export function printState(screen: Screen, listed: Listed[], skipped: string[]): string {
  const windows = listed.filter(({ element }) => element.window);
  const inside = new Map(windows.map(({ window }) => [window, [] as Listed[]]));
  for (const entry of listed) if (!entry.element.window) inside.get(entry.window)?.push(entry);
  const { width, height } = screen.bounds;
  const foreground = screen.windows.find(({ active }) => active);
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
  return [
    `Screen: ${width} × ${height}`,
    `Foreground: ${foreground ? printable(quote(foreground.title)) : 'none'}`,
    ...section('Skipped:', skipped.map(printable)),
    ...windows.flatMap(({ element, window }) => {
      const summary = summarizeEditor(element);
      return section(printable(`Editor ${quote(window.title)}:`), summary ? printEditor(summary) : []);
    }),
    ...windows.flatMap((entry) => [
      '',
      printWindow(entry),
      ...(inside.get(entry.window) ?? []).map((each) => `  ${printEntry(each)}`),
    ]),
  ].join('\n');
}

function printWindow({ ref, element, window, app, ocrText }: Listed): string {
  const { name, pid } = app.running;
  const place = window.state === 'minimized' ? window.state : printRect(window.bounds);
  const facts = [`${name} (pid ${pid})`, place, ...element.states.filter((state) => state === 'modal')];
  // All that is known of a window without a tree.
  if (ocrText) facts.push(`ocr ${JSON.stringify(ocrText)}`);
  return printable(`${ref} ${element.role} ${quote(element.name)}  # ${facts.join(', ')}`);
}

function printEntry(entry: Listed): string {
  return `${entry.ref} ${describeEntry(entry, entry.seen ? [] : ['not visible'])}`;
}
