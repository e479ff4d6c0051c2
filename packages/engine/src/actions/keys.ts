import {
  describeElement,
  flatten,
  hasState,
  isPainted,
  type Key,
  PaneproofError,
  parseChord,
  type Role,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, pause, retry } from '../calls/retry.js';
import { type Resolved, refresh, windowOf } from '../lookup.js';
import { assertNoOpenMenu, type Find } from './actionability.js';
import { aim } from './aim.js';
import { pressButton } from './click.js';
import { catchUp, focusRefusal, realInputRefusal, sendInput, withRealInput } from './delivery.js';
import { bringToFront } from './foreground.js';
import { noteKeys, noteText } from './passwords.js';

const FOCUS_PATIENCE = 750;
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
/** The deadline is checked between runs of this many characters. */
const TYPING_RUN = 64;

async function hasFocus(call: Call, found: Resolved): Promise<boolean> {
  if (hasState(await refresh(call, found, { facets: [] }), 'focused')) return true;
  return flatten(await refresh(call, found, { facets: [], deep: true })).some((element) =>
    hasState(element, 'focused'),
  );
}

/** One try at giving the element the keyboard. The caller holds the pointer and keyboard. */
export async function takeFocus(call: Call, found: Resolved): Promise<void> {
  assertNoOpenMenu(found);
  await bringToFront(call, found);
  await call.aboutToAct();
  // Keys for a window or a menu go wherever its focus is.
  if (found.element.window || windowOf(found)?.kind === 'popup' || (await hasFocus(call, found))) return;

  call.checkTime();
  const asked =
    call.input !== 'physical' &&
    !isPainted(found.element) &&
    (await found.app.driver.perform(found.element, { type: 'focus' }, call.signal));
  if (asked && (await focusArrives(call, found))) return;
  if (!(await realInputRefusal(call)) && (await focusByPointer(call, found)) && (await focusArrives(call, found)))
    return;
  const advice = 'To send keys to whatever has it, use app.window().press().';
  throw new PaneproofError(
    asked ? 'NO_EFFECT' : 'NOT_SUPPORTED',
    `${describeElement(found.element)} does not take the focus. ${advice}`,
  );
}

async function focusArrives(call: Call, found: Resolved): Promise<boolean> {
  const attempt = async (): Promise<void> => {
    if (!(await hasFocus(call, found))) throw new NotYet('waiting for the focus');
  };
  return !((await keepTrying(call, attempt, FOCUS_PATIENCE)) instanceof NotYet);
}

async function focusByPointer(call: Call, found: Resolved): Promise<boolean> {
  const { role } = found.element;
  const byClick = FOCUSED_BY_CLICK.has(role) || (role === 'combobox' && hasState(found.element, 'editable'));
  const point = byClick || FOCUSED_BY_PRESS.has(role) ? await aim(call, found, { press: true }) : undefined;
  if (!point) return false;
  if (byClick) await pressButton(call, point, {});
  else {
    const { bounds } = await refresh(call, found, { facets: ['bounds'] });
    const beside = { x: point.x, y: point.y - (bounds?.height ?? 0) };
    await call.desktop.hands.pressing('left', call.signal, async () => {
      await catchUp(call, found.app);
      await call.desktop.driver.input.movePointer(beside, call.signal);
      await catchUp(call, found.app);
    });
  }
  await catchUp(call, found.app);
  return true;
}

export function focus(call: Call, find: Find): Promise<void> {
  const refusal = focusRefusal(call);
  if (refusal) throw refusal;
  return retry(call, async () => {
    const found = await find();
    await call.desktop.hands.take(call.signal, () => takeFocus(call, found));
  });
}

/** Focuses the element, then presses a chord there, or types a text. */
export function sendKeys(call: Call, find: Find, keys: readonly Key[] | string, delay = 0): Promise<void> {
  return retry(call, async () => {
    const found = await find();
    await withRealInput(call, windowOf(found), async () => {
      await takeFocus(call, found);
      await (typeof keys === 'string' ? noteText(call, keys, found) : noteKeys(call, keys, found));
      await sendInput(call, found.app, () =>
        typeof keys === 'string' ? typeText(call, keys, delay) : pressChord(call, keys, delay),
      );
    });
  });
}

export function pressChord(call: Call, chord: string | readonly Key[], delay = 0): Promise<void> {
  const keys = typeof chord === 'string' ? parseChord(chord) : chord;
  return call.desktop.hands.holding(keys, call.signal, () => pause(call, delay));
}

export async function typeText(call: Call, text: string, delay = 0): Promise<void> {
  const characters = [...text.replace(/\r\n?/g, '\n')];
  const run = delay ? 1 : TYPING_RUN;
  for (let at = 0; at < characters.length; at += run) {
    if (at > 0) await pause(call, delay);
    call.checkTime();
    await call.desktop.driver.input.typeText(characters.slice(at, at + run).join(''), call.signal);
  }
}
