import { isMenuItem, type Point, SEPARATOR, type StateValue } from '@paneproof/model';
import { compareContent, compareFarRows } from './compare-content.js';
import { type Context, type ControlFix, changed, type Difference, ONLY_THE_APP } from './difference.js';
import { whyAnotherDocument } from './document.js';
import { isDisplay, isRadio } from './kinds.js';
import { isAway } from './pages.js';
import type { ControlState } from './schema.js';

/** Less than a pixel in any pane that a user would scroll. */
const SCROLL_TOLERANCE = 1e-4;
const SCROLL_DIGITS = 4;

/** How one control differs from what it was. */
export function compareControl(was: ControlState, control: ControlState, context: Context): Difference[] {
  const { oldWindow, window, sameRun, strict } = context;
  const named = control.hidden && !was.hidden ? was : control;
  const isSame = sameRun && was.key === control.key;
  const differences: Difference[] = [];
  const add = (property: string, before: StateValue, after: StateValue, remedy: ControlFix | string): void => {
    if (before === after) return;
    const change = changed(named.target, property, before, after);
    differences.push(
      typeof remedy === 'string' ? { change, obstacle: remedy } : { change, fix: { ...remedy, window, control } },
    );
  };

  // Once a field has been a password field on either side, its text stays out of the diff.
  const isPassword = was.typed !== undefined || control.typed !== undefined;
  const password = isPassword && whyAnotherPassword(was, control, isSame);
  if (isPassword) {
    if (password)
      differences.push({ change: { kind: 'changed', target: named.target, property: 'password' }, obstacle: password });
  } else if (was.value !== undefined) {
    const obstacle = control.readonly ? 'it is read-only' : whyAnotherDocument([oldWindow, was], [window, control]);
    const remedy = obstacle ?? ({ type: 'value', value: was.value, number: was.number } as const);
    if (control.role === 'slider' || was.value === control.value)
      add('value', was.number ?? null, control.number ?? null, remedy);
    else add('value', was.value, control.value ?? null, remedy);
  } else add('value', was.number ?? null, control.number ?? null, ONLY_THE_APP);

  if (was.checked !== undefined && control.checked !== undefined) {
    const follows = isRadio(control) && was.checked !== true;
    const remedy = follows
      ? 'a radio button is unchecked only by another of its group'
      : ({ type: 'check', checked: was.checked } as const);
    add('checked', was.checked, control.checked, remedy);
  }
  if (was.expanded !== undefined && control.expanded !== undefined)
    add('expanded', was.expanded, control.expanded, { type: 'expand', expanded: was.expanded });
  if (was.scroll && control.scroll && !isSameScroll(was.scroll, control.scroll))
    add('scroll', rounded(was.scroll), rounded(control.scroll), { type: 'scroll', to: was.scroll });
  if (was.content && control.content) differences.push(...compareContent(was.content, control, context));
  differences.push(...compareFarRows(was, control, context));
  // A combo box may tell its choice now, and not have told it then.
  const actions = control.role === 'combobox' && was.actions !== undefined ? context.actions : control.actions;
  const isUnread = actions !== undefined && was.content?.count === control.content?.count;
  if (isUnread && !password && hasRisen(was.actions, actions, isSame)) differences.push(unread(control));

  const isUnseen = was.hidden && control.hidden && !isAway(oldWindow, was) && !isAway(window, control);
  if (isMenuItem(control) || isUnseen) return differences;
  // GTK names a combo box after its last choice, also once other text has been typed into it.
  if (control.role !== 'combobox') add(isDisplay(control) ? 'text' : 'name', was.name, control.name, ONLY_THE_APP);
  if (strict) add('enabled', !was.disabled, !control.disabled, ONLY_THE_APP);
  return differences;
}

function whyAnotherPassword(was: ControlState, is: ControlState, isSame: boolean): string | undefined {
  if (hasRisen(was.typed, is.typed, isSame)) return 'it was typed into, and what it held was never read';
  if (was.empty && !is.empty && !is.hidden && is.value !== '') return 'the app has filled it';
  return was.actions !== undefined && is.empty ? 'the app has emptied it' : undefined;
}

/** What an action did to a password, a choice or rows that were not read is not known, so it counts as a change. */
function unread({ content, target, role }: ControlState): Difference {
  const [property, reason, selector] = content
    ? ['unread rows', 'it has too many rows to read', `${target}${SEPARATOR}*`]
    : role === 'combobox'
      ? ['unread value', 'it did not tell what it showed', target]
      : ['unread password', 'a password is never read', target];
  const obstacle = `${reason}, and an action may have changed it. To accept that, add ${JSON.stringify(selector)} to the option \`ignore\``;
  return { change: { kind: 'changed', target, property }, obstacle };
}

/** A new launch, or a control that was made anew, has lost what was done to it before. */
const hasRisen = (before = 0, after = 0, isSame = false): boolean => (isSame ? before !== after : before + after > 0);

function isSameScroll(a: Point, b: Point): boolean {
  return Math.abs(a.x - b.x) <= SCROLL_TOLERANCE && Math.abs(a.y - b.y) <= SCROLL_TOLERANCE;
}

function rounded({ x, y }: Point): StateValue {
  return { x: Number(x.toFixed(SCROLL_DIGITS)), y: Number(y.toFixed(SCROLL_DIGITS)) };
}
