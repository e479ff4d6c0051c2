/** Puts one control back, with the same actions that a locator has. */
import {
  flatten,
  hasState,
  ignoreCode,
  isChecked,
  isMenuItem,
  isSelected,
  type LiveElement,
  type Selector,
  TreeIndex,
} from '@paneproof/model';
import { type ControlFix, type ControlState, type Fix, isAway, type Place, possibleEnablers } from '@paneproof/state';
import type { Find } from '../actions/actionability.js';
import { catchUp } from '../actions/catch-up.js';
import { realClick, tryClick } from '../actions/click.js';
import { sendCommand } from '../actions/delivery.js';
import { fill } from '../actions/fill.js';
import { focus } from '../actions/focus.js';
import { bringToFront } from '../actions/foreground.js';
import { selectMenu } from '../actions/menu.js';
import { selectOption } from '../actions/select-option.js';
import { set } from '../actions/setter.js';
import { select, setChecked, setExpanded } from '../actions/states.js';
import type { Call } from '../calls/call.js';
import { retry } from '../calls/retry.js';
import type { AppContext } from '../context.js';
import { type Resolved, refresh } from '../lookup.js';
import { restoreScroll, restoreTopRow } from './fix-scroll.js';
import { innerCall } from './inner-call.js';
import { findAgain, findIn, findShown, obstacle, openPagesTo } from './reach.js';

type Job = Extract<Fix, ControlFix>;
type Finder = (call: Call, item?: Place) => Find;

const MOST_DESELECTED_SINGLY = 2;

/** `root` is the read that the fix was planned on. */
export async function fixControl(call: Call, app: AppContext, fix: Job, root: LiveElement): Promise<void> {
  const { window, control } = fix;
  const asPlanned: Find = async () => {
    const element = flatten(root).find(({ key }) => key === control.key);
    if (!element) throw obstacle('it is no longer there');
    return { app, element, index: new TreeIndex(root) };
  };
  if (isMenuItem(control) && fix.type === 'check') return checkMenuItem(call, asPlanned, fix.checked === true);
  if (control.hidden && !isAway(window, control)) return fixHidden(call, fix, asPlanned);

  await openPagesTo(call, app, window, control);
  if (control.disabled && fix.type !== 'focus') return fixDisabled(call, app, fix);
  // A combo box is chosen in by its position among those that are shown, which takes a new read.
  const needsRead = control.role === 'combobox';
  return act(call, fix, (inner, item) =>
    item || needsRead ? findAgain(inner, app, control, item) : findIn(inner, app, root, control),
  );
}

function act(call: Call, fix: Job, finder: Finder): Promise<void> {
  const find = finder(call, 'item' in fix ? fix.item : undefined);
  switch (fix.type) {
    case 'value':
      return setValue(call, find, fix);
    case 'check':
      return fix.checked === 'mixed' ? makeMixed(call, find) : setChecked(call, find, fix.checked);
    case 'expand':
      return setExpanded(call, find, fix.expanded);
    case 'select':
      return setSelection(call, finder, fix);
    case 'tab':
      return select(call, finder(call, { row: fix.row }));
    case 'scroll':
      return restoreScroll(call, find, fix.to);
    case 'scrollToRow':
      return restoreTopRow(call, find, fix.row);
    case 'focus':
      return giveFocus(call, finder, fix.control);
  }
}

/** What stands in a closed popover or a folded pane is out of the pointer's reach, but may take an action. */
async function fixHidden(call: Call, fix: Job, find: Find): Promise<void> {
  const isSimple = (fix.type === 'value' && fix.control.role !== 'combobox') || (fix.type === 'check' && !fix.item);
  if (!isSimple || call.input === 'physical' || fix.control.disabled) throw obstacle('it is hidden');
  const options = { timeout: call.remaining, waitingFor: call.waitingFor, input: 'semantic' } as const;
  await innerCall(call, options, (inner) => act(inner, fix, () => find));
}

/** It was changed and then disabled. Some toolkits take a value all the same; else a box beside it may enable it. */
async function fixDisabled(call: Call, app: AppContext, fix: Job): Promise<void> {
  const { window, control } = fix;
  const findSelf = findShown(call, app, control);
  if (fix.type === 'scroll') return restoreScroll(call, findSelf, fix.to);
  if (fix.type === 'value' && call.input !== 'physical' && (await takesValue(call, await retry(call, findSelf), fix)))
    return;

  const isEnabled = async (): Promise<boolean> => {
    await app.driver.sync(call.signal);
    return !hasState((await retry(call, findSelf)).element, 'disabled');
  };
  const put = (): Promise<void> => act(call, fix, (inner, item) => findAgain(inner, app, control, item));
  const turn = (box: ControlState, checked: boolean): Promise<void> =>
    setChecked(call, findAgain(call, app, box), checked);
  if (await isEnabled()) return put();
  for (const box of possibleEnablers(window, control)) {
    await turn(box, !box.checked);
    try {
      if (await isEnabled()) return await put();
    } finally {
      await turn(box, box.checked === true);
    }
  }
  throw obstacle('it is disabled');
}

async function takesValue(call: Call, found: Resolved, { value, number }: Job & { type: 'value' }): Promise<boolean> {
  const command =
    number === undefined ? ({ type: 'setValue', value } as const) : ({ type: 'setRange', value: number } as const);
  // With STALE_REF a driver says that the control refused because it is disabled.
  if (!(await sendCommand(call, found, command).catch(ignoreCode('STALE_REF')))) return false;
  await found.app.driver.sync(call.signal);
  return (await retry(call, () => refresh(call, found, { facets: ['text'] }))).value === value;
}

async function setValue(call: Call, find: Find, { control, value, number }: Job & { type: 'value' }): Promise<void> {
  if (control.role !== 'combobox')
    return fill(call, find, number === undefined || value === '' ? value : String(number));
  const { app, element, index } = await retry(call, find);
  if (hasState(element, 'editable')) return fill(call, find, value);
  if (value === '') throw obstacle('a choice cannot be taken back');
  const position = index
    .descendants(index.root)
    .filter(({ role }) => role === 'combobox')
    .indexOf(element);
  const selector: Selector = [
    { kind: 'role', role: 'combobox', filters: [] },
    { kind: 'nth', index: position },
  ];
  await selectOption(call, { desktop: call.desktop, app, selector }, [value]);
}

/** To `focus()` it is enough that something inside has it, and a tab list or pane holds other controls. */
async function giveFocus(call: Call, finder: Finder, { role, content }: ControlState): Promise<void> {
  const [tab] = role === 'tablist' && call.input === 'physical' ? (content?.selected ?? []) : [];
  await focus(call, finder(call, tab));
  if (call.input !== 'physical' && (role === 'tablist' || role === 'generic'))
    await retry(call, async () => sendCommand(call, await finder(call)(), { type: 'focus' }));
}

/** A box with three states goes round them, so a restore's next round may have to press it once more. */
function makeMixed(call: Call, find: Find): Promise<void> {
  return set(call, find, {
    job: 'make it mixed',
    prefer: 'physical',
    verify: (element) => {
      if (element.role === 'radio') throw obstacle('only the app can make a radio button mixed');
    },
    holds: (element) => hasState(element, 'mixed'),
    describe: (element) => (isChecked(element) ? 'is checked' : 'is not checked'),
    semantic: (found) => sendCommand(call, found, { type: 'toggle' }),
    physical: (found) => realClick(call, found),
  });
}

function checkMenuItem(call: Call, find: Find, checked: boolean): Promise<void> {
  return set(call, find, {
    job: checked ? 'check it' : 'uncheck it',
    prefer: 'semantic',
    verify: (element) => {
      if (hasState(element, 'disabled')) throw obstacle('it is disabled');
    },
    holds: (element) => isChecked(element) === checked,
    describe: (element) => (isChecked(element) ? 'is checked' : 'is not checked'),
    semantic: (found) => sendCommand(call, found, { type: 'toggle' }, { type: 'invoke' }),
    physical: async (found) => {
      const path = [found.element, ...found.index.ancestors(found.element)].filter(isMenuItem).reverse();
      // Under `auto` the action has been sent, and choosing the item again could undo a late effect.
      if (call.input !== 'physical') return false;
      await call.desktop.inputLock.take(call.signal, () => bringToFront(call, found));
      await selectMenu(
        call,
        found.app,
        path.map(({ name }) => name),
      );
      return true;
    },
  });
}

async function setSelection(call: Call, finder: Finder, { wanted, unwanted }: Job & { type: 'select' }): Promise<void> {
  const last = unwanted.at(-1);
  if (last && unwanted.length > MOST_DESELECTED_SINGLY) {
    // Choosing one item drops all the others at once. The next round goes on from there.
    await retry(call, async () => {
      const found = await finder(call, wanted[0] ?? unwanted[0])();
      if (call.input === 'physical' || !(await sendCommand(call, found, { type: 'select' })))
        await tryClick(call, found);
      await catchUp(call, found.app);
    });
    if (!isSelected((await retry(call, finder(call, last))).element)) return;
  }
  for (const [at, place] of wanted.entries()) await select(call, finder(call, place), { add: at > 0 });
  for (const place of unwanted) await deselect(call, finder(call, place));
}

function deselect(call: Call, find: Find): Promise<void> {
  return set(call, find, {
    job: 'deselect it',
    prefer: 'semantic',
    holds: (element) => !isSelected(element),
    describe: (element) => (isSelected(element) ? 'is selected' : 'is not selected'),
    semantic: (found) => sendCommand(call, found, { type: 'removeFromSelection' }),
    physical: (found) => realClick(call, found, { modifiers: ['Control'] }),
  });
}
