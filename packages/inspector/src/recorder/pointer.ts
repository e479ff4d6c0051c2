/** What a click or a drag is in a test. */
import {
  type Argument,
  type ButtonInput,
  center,
  contains,
  elementAt,
  hasState,
  isField,
  isMenuItem,
  isTooltip,
  type LiveElement,
  type Point,
  type Role,
  type Statement,
} from '@paneproof/model';
import type { Reading } from '../live/reading.js';
import {
  comboGesture,
  hasOpenMenu,
  isFromMenuBar,
  menuChoice,
  openComboBox,
  opensMenu,
  optionChoice,
} from './choices.js';
import type { Gesture, Observation } from './gesture.js';
import { type Change, type Entry, MENU, NO_CHANGE, valueChange } from './script.js';

/** Each click on one of these counts, however soon it follows the last. */
const BUTTONS = new Set<Role>(['button', 'checkbox', 'radio', 'switch', 'spinbutton', 'combobox', 'link']);
const ITEMS = new Set<Role>(['listitem', 'treeitem', 'tab', 'row', 'cell', 'columnheader', 'rowheader', 'scrollbar']);
/** A click on one of these is meant for the control around it. */
const CONTENT = new Set<Role>(['text', 'img', 'generic', 'paragraph', 'strong', 'emphasis']);
const NUMBERS = new Set<Role>(['slider', 'spinbutton']);
/** An icon is clicked in its middle. On anything larger that is no control, the place may matter. */
const LARGEST_ICON = 64;

const isControl = (element: LiveElement): boolean =>
  BUTTONS.has(element.role) || ITEMS.has(element.role) || isField(element.role) || isMenuItem(element);

/** The element that a click at this point is meant for. */
export function targetAt(reading: Reading, point: Point, windows?: LiveElement[]): LiveElement | undefined {
  // A tooltip closes when the pointer reaches it, so it is never clicked.
  const hit = elementAt(reading.index, point, windows ?? reading.windows.filter((each) => !isTooltip(each)));
  if (!hit) return undefined;
  const chain = reading.withAncestors(hit);
  const whole = chain.find(({ role }) => role === 'combobox' || NUMBERS.has(role));
  if (whole && !ITEMS.has(hit.role) && (hit.role !== 'textbox' || whole.role !== 'combobox')) return whole;
  const around = chain.find(({ role }) => !CONTENT.has(role));
  return around && isControl(around) ? around : hit;
}

export function countsEachClick(target: LiveElement): boolean {
  return BUTTONS.has(target.role) || isMenuItem(target);
}

export interface Click extends Observation {
  /** Absent if the click was beside the app's windows. */
  target: LiveElement | undefined;
  press: ButtonInput;
  count: number;
  /** The script's last entry before it. */
  last: Entry | undefined;
}

export function clickGesture(click: Click): Gesture {
  const { reading, earlier, target, press, count, last } = click;
  const combo = openComboBox(reading, last);
  const item = target && reading.withAncestors(target).find(({ role }) => role === 'listitem');
  const isInPopup = target !== undefined && reading.popups.includes(reading.index.topLevel(target));
  if (combo && item && (isInPopup || reading.index.isInside(item, combo)))
    return () => optionChoice(reading, combo, item) ?? only(clickStatement(reading, item, press, count));
  if (!isInPopup && !(target && isMenuItem(target)) && (combo || hasOpenMenu(reading)))
    return () => dismissal(reading, combo);
  if (!target || isIgnored(reading, target)) return () => NO_CHANGE;

  const on = reading.selectorOf(target);
  const raw = clickStatement(reading, target, press, count);
  if (press.button !== 'left' || press.modifiers.length > 0) return () => only(raw);
  if (isMenuItem(target))
    // An item may tell that it has a menu only once that is open.
    return ({ after }) =>
      opensMenu(target) || opensMenu(after?.find(target.key) ?? target)
        ? only(raw, MENU)
        : (menuChoice(reading, target) ?? only(raw));
  if (target.role === 'combobox') return comboGesture(reading, target, last, [{ statement: raw }]);
  if (target.window && !isInPopup) return windowGesture(reading, target, press.point, raw);
  return ({ after }) => {
    const now = after?.find(target.key);
    // A read that was under way at the click may show its effect already.
    const was = (now && earlier?.find(target.key)) || target;
    if (NUMBERS.has(target.role))
      return numberChange(on, target, now) ?? numberChange(on, was, now) ?? only(raw, target.key);
    if (isField(target.role)) return only(raw, target.key);
    const call = count === 1 && (now || !after) && (setterFor(target, now) ?? setterFor(was, now));
    return only(call ? { on, call } : raw);
  };
}

function only(statement: Statement, tag?: string): Change {
  return { adds: [{ statement, tag }] };
}

/** A test would wait for ever to click these, or scrolls by itself. */
function isIgnored(reading: Reading, target: LiveElement): boolean {
  const window = reading.index.topLevel(target);
  const newer = reading.windows.slice(reading.windows.indexOf(window) + 1);
  const isBlocked = newer.some((each) => hasState(each, 'modal') && each.window?.kind !== 'popup');
  return hasState(target, 'disabled') || target.role === 'scrollbar' || (isBlocked && !reading.popups.includes(window));
}

/** A click beside an open menu only closes that. */
function dismissal(reading: Reading, combo: LiveElement | undefined): Change {
  const on = reading.activeWindow ? reading.selectorOf(reading.activeWindow) : '';
  const escaping = { statement: { on, call: 'press', args: ['Escape'] } };
  return combo ? { adds: [escaping] } : { drops: MENU, adds: isFromMenuBar(reading) ? [] : [escaping] };
}

/** `check` and its like say what is meant, but fail where that effect cannot be seen. `now` is absent until it is read. */
function setterFor(target: LiveElement, now: LiveElement | undefined): string | undefined {
  const flips = (state: 'checked' | 'expanded'): boolean => !now || hasState(now, state) !== hasState(target, state);
  if (target.role === 'radio') return now && !hasState(now, 'checked') ? undefined : 'check';
  if (target.role === 'checkbox' || target.role === 'switch') {
    if (!flips('checked') || [target, now].some((each) => each && hasState(each, 'mixed'))) return undefined;
    return hasState(target, 'checked') ? 'uncheck' : 'check';
  }
  if (!ITEMS.has(target.role) || !now || !flips('expanded')) return undefined;
  return hasState(now, 'expanded') ? 'expand' : 'collapse';
}

export function numberChange(on: string, field: LiveElement, now: LiveElement | undefined): Change | undefined {
  const numberIn = ({ role, range, value }: LiveElement) => (role === 'slider' && range ? String(range.now) : value);
  const value = now && numberIn(now);
  if (value === undefined || value === numberIn(field)) return undefined;
  return valueChange(field, { on, call: 'fill', args: [value] });
}

/** A window's frame is in no tree, so only its effect tells what was pressed there. */
function windowGesture(reading: Reading, target: LiveElement, point: Point, raw: Statement | undefined): Gesture {
  const on = reading.selectorOf(target);
  const isOnFrame = !target.opaque && !target.children.some(({ bounds }) => bounds && contains(bounds, point));
  const window = { on, asWindow: target.name };
  return ({ after }) => {
    const [old, now] = [target.window, after?.windows.find(({ window }) => window?.id === target.window?.id)?.window];
    const isNew = (each: LiveElement): boolean => each.window?.kind === 'dialog' && !reading.find(each.key);
    if (after && isOnFrame && (!now || after.windows.some(isNew))) return only({ ...window, call: 'close' });
    if (old && now && now.state !== old.state) {
      const call = { normal: 'restore', minimized: 'minimize', maximized: 'maximize' }[now.state];
      return only({ ...window, call });
    }
    const { width = 0, height = 0 } = now?.bounds ?? {};
    if (isOnFrame && old && now && (width !== old.bounds.width || height !== old.bounds.height))
      return only({ ...window, call: 'resize', args: [{ options: { width, height } }] });
    return isOnFrame || !raw ? NO_CHANGE : only(raw);
  };
}

function clickStatement(reading: Reading, target: LiveElement, press: ButtonInput, count: number): Statement {
  const options = {
    button: press.button === 'left' ? undefined : press.button,
    clickCount: count > 2 ? count : undefined,
    modifiers: press.modifiers.length > 0 ? press.modifiers : undefined,
    position: needsPosition(reading, target) ? positionIn(target, press.point) : undefined,
  };
  return { on: reading.selectorOf(target), call: count === 2 ? 'dblclick' : 'click', args: unlessEmpty(options) };
}

function needsPosition(reading: Reading, target: LiveElement): boolean {
  const { bounds, role } = target;
  if (!bounds || isField(role)) return false;
  const inMiddle = targetAt(reading, center(bounds), [reading.index.topLevel(target)]);
  if (inMiddle && inMiddle !== target && isControl(inMiddle) && reading.index.isInside(inMiddle, target)) return true;
  return !isControl(target) && role !== 'text' && Math.max(bounds.width, bounds.height) > LARGEST_ICON;
}

function positionIn({ bounds }: LiveElement, { x, y }: Point): Argument | undefined {
  return bounds && { options: { x: Math.round(x - bounds.x), y: Math.round(y - bounds.y) } };
}

function unlessEmpty(options: Record<string, Argument | undefined>): Argument[] {
  return Object.values(options).some((value) => value !== undefined) ? [{ options }] : [];
}

/** `reading` is from before the press. */
export function dragGesture(reading: Reading, source: LiveElement, from: Point, to: Point): Gesture {
  const target = targetAt(reading, to);
  if (source.window)
    return windowGesture(reading, source, from, target && dragStatement(reading, source, target, from, to));
  if (isIgnored(reading, source) || reading.withAncestors(source).some(({ role }) => role === 'titlebar'))
    return () => NO_CHANGE;
  const raw = target ? dragStatement(reading, source, target, from, to) : { comment: 'A drag ended outside the app.' };
  return ({ after }) =>
    (source.role === 'slider' && numberChange(reading.selectorOf(source), source, after?.find(source.key))) ||
    only(raw, isField(source.role) && target === source ? source.key : undefined);
}

function dragStatement(reading: Reading, source: LiveElement, target: LiveElement, from: Point, to: Point): Statement {
  const place = (element: LiveElement, point: Point): Argument | undefined =>
    source === target || needsPosition(reading, element) ? positionIn(element, point) : undefined;
  const options = { sourcePosition: place(source, from), targetPosition: place(target, to) };
  return {
    on: reading.selectorOf(source),
    call: 'dragTo',
    args: [{ locator: reading.selectorOf(target) }, ...unlessEmpty(options)],
  };
}
