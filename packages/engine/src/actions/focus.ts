import { describeElement, flatten, hasState, isPainted, PaneproofError, parseChord, type Role } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, retry } from '../calls/retry.js';
import { hasOpenPopup, type Resolved, refresh, windowOf } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';
import { type Find, waitOut } from './actionability.js';
import { aim } from './aim.js';
import { catchUp } from './catch-up.js';
import { focusRefusal, realInputRefusal } from './delivery.js';
import { bringToFront } from './foreground.js';
import { pressButton } from './press-button.js';
import { menuProblem } from './problems.js';

/** A click on these does no more than a user expects of giving them the focus. */
const FOCUSED_BY_CLICK = new Set<Role>([
  'textbox',
  'searchbox',
  'spinbutton',
  'listitem',
  'treeitem',
  'row',
  'cell',
  'tab',
  'document',
]);
/** These take the focus when pressed, and act only when released on them. */
const FOCUSED_BY_PRESS = new Set<Role>(['button', 'checkbox', 'radio', 'switch']);

async function hasFocus(call: Call, found: Resolved): Promise<boolean> {
  if (hasState(await refresh(call, found, { facets: [] }), 'focused')) return true;
  return flatten(await refresh(call, found, { facets: [], deep: true })).some((element) =>
    hasState(element, 'focused'),
  );
}

/** One try at giving the element the keyboard. The caller holds the pointer and keyboard. */
export async function takeFocus(call: Call, found: Resolved): Promise<void> {
  waitOut(menuProblem(found));
  await bringToFront(call, found);
  await call.aboutToAct();
  // Keys for a window or a menu go wherever its focus is.
  if (found.element.window || windowOf(found)?.kind === 'popup') return;
  await leaveMenuBar(call, found);
  if (await hasFocus(call, found)) return;

  call.checkTime();
  const asked =
    call.input !== 'physical' &&
    !isPainted(found.element) &&
    (await found.app.driver.perform(found.element.key, { type: 'focus' }, call.signal));
  if (asked && (await focusArrives(call, found))) return;
  if (!(await realInputRefusal(call)) && (await focusByPointer(call, found)) && (await focusArrives(call, found))) {
    // A toolkit that could not give the focus can now put the caret where it would have been.
    if (!asked && call.input !== 'physical' && !isPainted(found.element))
      await found.app.driver.perform(found.element.key, { type: 'focus' }, call.signal);
    return;
  }
  const advice = 'To send keys to whatever has it, use app.window().press().';
  throw new PaneproofError(
    asked ? 'NO_EFFECT' : 'NOT_SUPPORTED',
    `${describeElement(found.element)} does not take the focus. ${advice}`,
  );
}

async function leaveMenuBar(call: Call, found: Resolved): Promise<void> {
  const { app, element, index } = found;
  const window = windowOf(found);
  // Leaving the menu bar would also close a list of suggestions.
  const hasPopup = hasOpenPopup(index.root);
  const bars = index.descendants(index.topLevel(element)).filter(({ role }) => role === 'menubar');
  if (window && !hasPopup && bars.length > 0 && !bars.some((bar) => bar === element || index.isInside(element, bar)))
    await app.driver.leaveMenuBar?.(window, call.signal);
}

async function focusArrives(call: Call, found: Resolved): Promise<boolean> {
  const attempt = async (): Promise<void> => {
    if (!(await hasFocus(call, found))) throw new NotYet('waiting for the focus');
  };
  return !((await keepTrying(call, attempt, TIMEOUTS.focus)) instanceof NotYet);
}

/** False if a click would do more than that, or the element has no place. The caller holds the pointer. */
export async function focusByPointer(call: Call, found: Resolved): Promise<boolean> {
  const { role } = found.element;
  const byClick = FOCUSED_BY_CLICK.has(role) || (role === 'combobox' && hasState(found.element, 'editable'));
  const byList = !byClick && role === 'combobox' && hasState(found.element, 'focusable');
  const point = byClick || byList || FOCUSED_BY_PRESS.has(role) ? await aim(call, found, { press: true }) : undefined;
  if (!point) return false;
  if (byClick || byList) await pressButton(call, point, {});
  else {
    const { bounds } = await refresh(call, found, { facets: ['bounds'] });
    const beside = { x: point.x, y: point.y - (bounds?.height ?? 0) };
    await call.desktop.inputLock.pressing('left', call.signal, async () => {
      await catchUp(call, found.app);
      await call.desktop.driver.input.movePointer(beside, call.signal);
      await catchUp(call, found.app);
    });
  }
  await catchUp(call, found.app);
  if (byList) await dismissList(call, found);
  return true;
}

/** Escape is sent only once the list is seen to be open, or it would close the dialog. */
async function dismissList(call: Call, found: Resolved): Promise<void> {
  const becomes = async (state: 'expanded' | 'collapsed'): Promise<boolean> => {
    const attempt = async (): Promise<void> => {
      if (!hasState(await refresh(call, found, { facets: [] }), state)) throw new NotYet('waiting for its list');
    };
    return !((await keepTrying(call, attempt, TIMEOUTS.focus)) instanceof NotYet);
  };
  if (!(await becomes('expanded'))) return;
  await call.desktop.inputLock.holding(parseChord('Escape'), call.signal, async () => {});
  await becomes('collapsed');
}

export function focus(call: Call, find: Find): Promise<void> {
  const refusal = focusRefusal(call);
  if (refusal) throw refusal;
  return retry(call, async () => {
    const found = await find();
    await call.desktop.inputLock.take(call.signal, () => takeFocus(call, found));
  });
}
