/** Fills a cell as a user does: opens its editor, types, and presses Enter. Few toolkits put that editor in the tree. */

import {
  describeElement,
  flatten,
  hasState,
  ignoreCode,
  type LiveElement,
  PaneproofError,
  quoted,
  textOf,
  unsupported,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet } from '../calls/retry.js';
import { type Resolved, refresh } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';
import { aim } from './aim.js';
import { catchUp } from './catch-up.js';
import { pressButton } from './click.js';
import { sendInput } from './delivery.js';
import { takeFocus } from './focus.js';
import { pressChord, selectFromEndToStart, typeText } from './keys.js';
import { showsValue } from './same-value.js';
import { assertNoCrash, hasNewWindow } from './setter.js';

const NO_EDITOR = 'it opens no editor';

export function isEditedInPlace({ role }: LiveElement): boolean {
  return role === 'cell' || role === 'treeitem';
}

/** It reads its own result back. */
export function typeInPlace(call: Call, found: Resolved, text: string): Promise<boolean> {
  const name = describeElement(found.element);
  if (/[\t\r\n]/.test(text)) throw unsupported(`a tab or a line break would end the editing of ${name}`);
  return call.desktop.inputLock.take(call.signal, async () => {
    await takeFocus(call, found);
    const before = await readAgain(call, found);
    if (!before) throw new NotYet('the element went away');
    await openEditor(call, found);
    await sendInput(call, found.app, async () => {
      // A key for which the editor has no use goes to its grid, where End leaves the cell.
      const editor = await editorOf(call, found);
      // Control+A is a shortcut, which an app may carry out after the keys that follow it.
      if (!editor || editor.value !== (editor.selectedText ?? ''))
        await selectFromEndToStart(call, (editor ? !editor.value?.includes('\n') : before.singleLine) ?? false);
      await typeText(call, text);
      // An editor may offer to complete the text, and Enter would accept that.
      const typed = editor && (await editorOf(call, found).catch(ignoreCode('STALE_REF')));
      if (!editor || typed?.selectedText) await pressChord(call, 'Delete');
      // A list of completions takes the keyboard while it shows, and may drop a key that comes as it closes.
      await catchUp(call, found.app);
      await pressChord(call, 'Enter');
    });
    const problem = await waitForNoProblem(
      call,
      async () => {
        if (await hasNewWindow(call, found)) return 'the app opened a window, which may say why';
        const after = await readAgain(call, found);
        if (!after) return void (await assertNoCrash(found.app));
        if (after.incomplete) return after.incomplete;
        if (isStored(found, text, textOf(before), textOf(after))) return undefined;
        if (textOf(after) !== textOf(before) && (await hasMoved(call, found, text, textOf(after)))) return undefined;
        return `it shows ${quoted(textOf(after))}`;
      },
      call.remaining,
    );
    if (problem) throw new PaneproofError('NO_EFFECT', `typed into ${name}, but ${problem}`, { retry: 'unsafe' });
    return true;
  });
}

/** Keys are typed only once the editor has taken the focus from the cell, or they would be shortcuts. */
async function openEditor(call: Call, found: Resolved): Promise<void> {
  const problemNow = async (): Promise<string | undefined> => {
    const cell = await readAgain(call, found);
    if (await hasNewWindow(call, found)) return 'the app opened a window instead';
    return !cell || hasState(cell, 'focused') ? NO_EDITOR : undefined;
  };
  await sendInput(call, found.app, () => pressChord(call, 'F2'));
  if ((await waitForNoProblem(call, problemNow, TIMEOUTS.editorKey)) === NO_EDITOR) await clickToEdit(call, found);
  const problem = await waitForNoProblem(call, problemNow);
  if (problem) throw unsupported(`${describeElement(found.element)} cannot be filled: ${problem}.`);
}

/** GTK edits the cell that has the cursor when it is clicked. Its key for that would also open the row. */
async function clickToEdit(call: Call, found: Resolved): Promise<void> {
  if ((await refresh(call, found, { facets: ['actions'] })).actions.includes('toggle')) return;
  const point = await aim(call, found, { press: true });
  if (point) await sendInput(call, found.app, () => pressButton(call, point, {}));
}

/** A formula shows as its result, which in a sheet may be what the cell showed before. */
function isStored({ element, index }: Resolved, typed: string, before: string, after: string): boolean {
  const isSheet = index.ancestors(element).some(({ columnCount }) => columnCount !== undefined);
  const isResult = typed.startsWith('=') && isSheet && after !== '';
  return isResult || showsValue(typed, after, { isNew: after !== before });
}

/** Whether the row has been sorted to another place, and has left this one to another row. */
async function hasMoved(call: Call, { app, element, index }: Resolved, typed: string, shown: string): Promise<boolean> {
  const container = index.ancestors(element).find(({ role }) => ['table', 'tree', 'treegrid'].includes(role));
  if (!container || typed.startsWith(shown)) return false;
  const now = await app.driver.reread(container.key, { facets: ['text'], deep: true }, call.signal);
  return (now ? flatten(now) : []).some(
    (each) =>
      each.role === element.role && each.column === element.column && showsValue(typed, textOf(each), { isNew: false }),
  );
}

async function readAgain(call: Call, { app, element }: Resolved): Promise<LiveElement | undefined> {
  await app.driver.sync(call.signal);
  return app.driver.reread(element.key, { facets: ['text'], deep: false }, call.signal);
}

/** Where the toolkit shows it inside the cell. */
async function editorOf(call: Call, { app, element }: Resolved): Promise<LiveElement | undefined> {
  await app.driver.sync(call.signal);
  const cell = await app.driver.reread(element.key, { facets: ['text'], deep: element.role === 'cell' }, call.signal);
  return cell?.children.flatMap(flatten).find((each) => hasState(each, 'editable') && hasState(each, 'focused'));
}

/** Returns the problem if it is still there after the timeout. */
async function waitForNoProblem(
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
