/** Edits a cell as a user does: opens its editor, types or chooses, and presses Enter. */

import {
  describeElement,
  flatten,
  hasState,
  ignoreCode,
  invalid,
  type LiveElement,
  PaneproofError,
  quoted,
  type Selector,
  textOf,
  unsupported,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, retry } from '../calls/retry.js';
import { type Resolved, windowOf } from '../lookup.js';
import type { OptionChoice } from '../options.js';
import { TIMEOUTS } from '../timeouts.js';
import type { Find } from './actionability.js';
import { aim } from './aim.js';
import { catchUp } from './catch-up.js';
import { cancelEditing, editorOf, hasNewPopup, openEditor, readAgain, waitForNoProblem } from './cell-editor.js';
import { sendCommand, sendInput, withRealInput } from './delivery.js';
import { takeFocus } from './focus.js';
import { pressChord, selectFromEndToStart, typeText } from './keys.js';
import { itemsOf, labelOf, pick } from './pick-option.js';
import { pressButton } from './press-button.js';
import { showsValue } from './same-value.js';
import { assertNoCrash, hasNewWindow } from './setter.js';

/** GTK's drop-down list is a menu. */
const OPTIONS: Selector = [
  { kind: 'role', role: 'listitem', filters: [] },
  { kind: 'or', selector: [{ kind: 'role', role: 'menuitem', filters: [] }] },
];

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
    const editor = await editorOf(call, found).catch(ignoreCode('STALE_REF'));
    // Keys would choose whichever option starts like the text.
    if (editor?.role === 'combobox' ? !hasState(editor, 'editable') : !editor && (await hasNewPopup(call, found))) {
      await assertStored(call, found, await chooseInEditor(call, found, text), before);
      return true;
    }
    await sendInput(call, found.app, async () => {
      // A key for which the editor has no use goes to its grid, where End leaves the cell.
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
    await assertStored(call, found, text, before);
    return true;
  });
}

/** Chooses in the cell's drop-down list, and returns the option's name. */
export function chooseInPlace(call: Call, find: Find, choice: OptionChoice): Promise<string> {
  return retry(call, async () => {
    const found = await find();
    return withRealInput(call, windowOf(found), async () => {
      await takeFocus(call, found);
      const before = await readAgain(call, found);
      if (!before) throw new NotYet('the element went away');
      // A click that gives the cell the focus may open its editor too.
      if (!(await hasNewPopup(call, found)) && !(await editorOf(call, found))) await openEditor(call, found);
      const name = await chooseInEditor(call, found, choice);
      await assertStored(call, found, name, before);
      return name;
    });
  });
}

async function chooseInEditor(call: Call, found: Resolved, choice: OptionChoice): Promise<string> {
  const { app } = found;
  const press = (key: string): Promise<void> => sendInput(call, app, () => pressChord(call, key));
  if (!(await hasNewPopup(call, found))) {
    const box = await editorOf(call, found);
    // In a Swing table that key does not open the list.
    const isAsked = box?.role === 'combobox' && call.input !== 'physical';
    if (!isAsked || !(await sendCommand(call, { ...found, element: box }, { type: 'expand' })))
      await press('Alt+ArrowDown');
  }
  const clickItem = async (): Promise<string> => {
    const all = await itemsOf(call, { desktop: call.desktop, app, selector: OPTIONS }, []);
    const item = pick(
      all.filter((each) => windowOf(each)?.kind === 'popup'),
      choice,
    );
    const point = await aim(call, item, { press: true });
    if (!point) throw new NotYet('the option has no place on screen');
    await sendInput(call, app, () => pressButton(call, point, {}));
    return labelOf(item.element);
  };
  // The time that is left must do to close the editor again.
  const name = await keepTrying(call, clickItem, Math.min(TIMEOUTS.cellOption, call.remaining / 2));
  if (name instanceof NotYet) {
    const reason = (await hasNewPopup(call, found))
      ? [`${name.reason}.`, ...((await name.options.explain?.()) ?? [])].join(' ')
      : 'its editor has no list. Use fill().';
    await cancelEditing(call, found);
    throw invalid(`cannot choose in ${describeElement(found.element)}: ${reason}`);
  }
  await waitForNoProblem(call, async () => ((await hasNewPopup(call, found)) ? 'the list is open' : undefined));
  if (await editorOf(call, found).catch(ignoreCode('STALE_REF'))) await press('Enter');
  return name;
}

async function assertStored(call: Call, found: Resolved, text: string, before: LiveElement): Promise<void> {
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
  if (problem)
    throw new PaneproofError('NO_EFFECT', `edited ${describeElement(found.element)}, but ${problem}`, {
      retry: 'unsafe',
    });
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
