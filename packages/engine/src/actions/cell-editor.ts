/** The field or drop-down list that opens over a cell or a tree's item. Few toolkits put it in the tree. */
import { describeElement, flatten, hasState, type LiveElement, unsupported } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet } from '../calls/retry.js';
import { type Resolved, refresh } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';
import { aim } from './aim.js';
import { sendInput } from './delivery.js';
import { pressChord } from './keys.js';
import { pressButton } from './press-button.js';
import { hasNewWindow } from './setter.js';

const NO_EDITOR = 'it opens no editor';

/** Keys are typed only once the editor has taken the focus from the cell, or they would be shortcuts. */
export async function openEditor(call: Call, found: Resolved): Promise<void> {
  const problemNow = async (): Promise<string | undefined> => {
    const cell = await readAgain(call, found);
    if (await hasNewWindow(call, found)) return 'the app opened a window instead';
    return !cell || hasState(cell, 'focused') ? NO_EDITOR : undefined;
  };
  await sendInput(call, found.app, () => pressChord(call, 'F2'));
  if ((await waitForNoProblem(call, problemNow, TIMEOUTS.editorKey)) === NO_EDITOR) await clickToEdit(call, found);
  const problem = await waitForNoProblem(call, problemNow);
  if (problem) throw unsupported(`${describeElement(found.element)} cannot be edited: ${problem}.`);
}

/** GTK edits the cell that has the cursor when it is clicked. Its key for that would also open the row. */
async function clickToEdit(call: Call, found: Resolved): Promise<void> {
  if ((await refresh(call, found, { facets: ['actions'] })).actions.includes('toggle')) return;
  const point = await aim(call, found, { press: true });
  if (point) await sendInput(call, found.app, () => pressButton(call, point, {}));
}

/** Leaves the cell as it was. Escape is pressed only for what is seen to be open, or it would close the dialog. */
export async function cancelEditing(call: Call, found: Resolved): Promise<void> {
  const pressEscape = (): Promise<void> => sendInput(call, found.app, () => pressChord(call, 'Escape'));
  if (await hasNewPopup(call, found)) await pressEscape();
  if (await editorOf(call, found)) await pressEscape();
}

export async function hasNewPopup(call: Call, { app, index }: Resolved): Promise<boolean> {
  const known = index.root.children.map(({ window }) => window?.id);
  return (await app.driver.windows(call.signal)).some(({ id, kind }) => kind === 'popup' && !known.includes(id));
}

/** Not every toolkit says when a combo box without a field has the focus. */
function isEditor(element: LiveElement): boolean {
  const hasFocus = hasState(element, 'focused') || (element.unknownStates?.includes('focused') ?? false);
  return hasFocus && (hasState(element, 'editable') || element.role === 'combobox');
}

export async function readAgain(call: Call, { app, element }: Resolved): Promise<LiveElement | undefined> {
  await app.driver.sync(call.signal);
  return app.driver.reread(element.key, { facets: ['text'], deep: false }, call.signal);
}

/** Where the toolkit shows it inside the cell. */
export async function editorOf(call: Call, { app, element }: Resolved): Promise<LiveElement | undefined> {
  await app.driver.sync(call.signal);
  // An open item holds the items below it, and their editors.
  const deep = element.role === 'cell' || !hasState(element, 'expanded');
  const cell = await app.driver.reread(element.key, { facets: ['text'], deep }, call.signal);
  return cell?.children.flatMap(flatten).find(isEditor);
}

/** Returns the problem if it is still there after the timeout. */
export async function waitForNoProblem(
  call: Call,
  problemNow: () => Promise<string | undefined>,
  timeout = TIMEOUTS.editor,
): Promise<string | undefined> {
  const attempt = async (): Promise<void> => {
    const problem = await problemNow();
    if (problem) throw new NotYet(problem);
  };
  const result = await keepTrying(call, attempt, timeout);
  return result instanceof NotYet ? result.reason : undefined;
}
