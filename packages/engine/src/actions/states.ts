import {
  assertStateKnown,
  CHECK_DETAIL,
  CHECKABLE,
  checkBoxOf,
  describeElement,
  hasState,
  ignoreCode,
  isChecked,
  isExpandable,
  isSelected,
  type LiveElement,
  type Role,
  TreeIndex,
  unsupported,
  wrongKind,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { type Resolved, refresh } from '../lookup.js';
import type { ClickOptions } from '../options.js';
import { type Find, waitOut } from './actionability.js';
import { cancelEditing, editorOf, readAgain } from './cell-editor.js';
import { assertUncovered, realClick } from './click.js';
import { sendCommand, sendInput } from './delivery.js';
import { takeFocus } from './focus.js';
import { pressChord, pressOn } from './keys.js';
import { disabledProblem } from './problems.js';
import { type Setter, set } from './setter.js';

const RADIOS = new Set<Role>(['radio', 'menuitemradio']);
const SELECTABLE = new Set<Role>(['listitem', 'treeitem', 'tab', 'row', 'cell', 'radio']);

export async function setChecked(call: Call, find: Find, checked: boolean, options: ClickOptions = {}): Promise<void> {
  const findCheckable: Find = async () => {
    const found = await findCheckBox(call, await find(), options);
    assertStateKnown(found.element, 'checked');
    if (!checked) assertStateKnown(found.element, 'mixed');
    return found;
  };
  const isWanted = (element: LiveElement): boolean => isChecked(element) === checked && !hasState(element, 'mixed');
  const describe = (element: LiveElement): string =>
    hasState(element, 'mixed') ? 'is mixed' : isChecked(element) ? 'is checked' : 'is not checked';
  let isOnTheWay = false;
  const setter: Setter = {
    job: checked ? 'check it' : 'uncheck it',
    // Toolkits tell a click from a change made by a program, and many apps listen only for the click.
    prefer: 'physical',
    verify: (element) => {
      if (checked || !RADIOS.has(element.role)) return;
      throw unsupported(`${describeElement(element)} cannot be unchecked. Check another one of its group.`);
    },
    holds: isWanted,
    describe,
    semantic: async (found) => {
      if (!options.force) await assertUncovered(call, found);
      return sendCommand(
        call,
        found,
        { type: 'toggle' },
        { type: RADIOS.has(found.element.role) ? 'select' : 'invoke' },
      );
    },
    physical: (found) => {
      const { position, force } = options;
      const key = position ? undefined : found.element.input?.toggle;
      return key ? toggleByKey(call, found, key) : realClick(call, found, { position, force, onCheckBox: true });
    },
  };
  await set(call, findCheckable, {
    ...setter,
    // A box of three states goes through the third, which takes a user a second click too.
    accepts: (before, after) => {
      isOnTheWay = describe(after) !== describe(before);
      return isOnTheWay;
    },
  });
  if (isOnTheWay) await set(call, findCheckable, setter);
}

async function findCheckBox(call: Call, found: Resolved, { force }: ClickOptions): Promise<Resolved> {
  const { app, element, index } = found;
  if (CHECKABLE.has(element.role) || element.input?.toggle) return found;
  const whole = await refresh(call, found, CHECK_DETAIL);
  const box = checkBoxOf(whole);
  if (box === whole) return found;
  if (!force) waitOut(disabledProblem(box));
  // The lookup had no need of what is inside the item.
  element.children = whole.children;
  return { app, element: box, index: new TreeIndex(index.root) };
}

function toggleByKey(call: Call, found: Resolved, key: string): Promise<boolean> {
  return call.desktop.inputLock.take(call.signal, async () => {
    await takeFocus(call, found);
    // The click that gave it the focus may have hit the box.
    const now = await readAgain(call, found);
    if (!now || isChecked(now) !== isChecked(found.element)) return true;
    await sendInput(call, found.app, () => pressChord(call, key));
    if (!(await editorOf(call, found).catch(ignoreCode('STALE_REF')))) return true;
    await cancelEditing(call, found);
    throw wrongKind(found.element, 'an item with a check box');
  });
}

export function select(call: Call, find: Find, { add = false } = {}): Promise<void> {
  return set(call, find, {
    job: 'select it',
    prefer: 'semantic',
    // An accessibility action may select what is disabled.
    needsInput: ({ unknownStates }) => unknownStates?.includes('disabled') ?? false,
    verify: (element) => {
      if (SELECTABLE.has(element.role)) return assertStateKnown(element, 'selected');
      const advice = element.role === 'combobox' || element.role === 'list' ? ' Use selectOption().' : '';
      throw wrongKind(element, 'an item, row, cell or tab', advice);
    },
    holds: isSelected,
    describe: (element) => (isSelected(element) ? 'is selected' : 'is not selected'),
    semantic: (found) => sendCommand(call, found, { type: add ? 'addToSelection' : 'select' }),
    physical: (found) => realClick(call, found, { modifiers: add ? ['Control'] : [] }),
  });
}

export function setExpanded(call: Call, find: Find, expanded: boolean): Promise<void> {
  return set(call, find, {
    job: expanded ? 'expand it' : 'collapse it',
    prefer: 'semantic',
    verify: (element) => {
      assertStateKnown(element, 'expanded');
      if (!isExpandable(element)) throw wrongKind(element, 'something that expands');
    },
    holds: (element) => hasState(element, expanded ? 'expanded' : 'collapsed'),
    describe: (element) => (hasState(element, 'expanded') ? 'is expanded' : 'is collapsed'),
    semantic: (found) => sendCommand(call, found, { type: expanded ? 'expand' : 'collapse' }),
    physical: (found) => {
      const { role } = found.element;
      // The keypad's plus and minus open and close a tree's item in every native toolkit; the arrow keys differ.
      const [open, close] = found.element.input?.expand ?? ['NumpadAdd', 'NumpadSubtract'];
      if (role === 'treeitem' || role === 'row' || role === 'cell')
        return pressOn(call, found, expanded ? open : close);
      if (!expanded && (role === 'combobox' || role === 'menuitem')) return dismissPopup(call, found);
      return role === 'combobox' ? openComboBox(call, found) : realClick(call, found);
    },
  });
}

export async function dismissPopup(call: Call, { app }: Pick<Resolved, 'app'>): Promise<boolean> {
  await call.desktop.inputLock.take(call.signal, () => sendInput(call, app, () => pressChord(call, 'Escape')));
  return true;
}

export async function openComboBox(call: Call, found: Resolved): Promise<boolean> {
  const { bounds } = hasState(found.element, 'editable') ? await refresh(call, found, { facets: ['bounds'] }) : {};
  // One that can be typed into opens only by the arrow at its right end.
  return realClick(call, found, { position: bounds && { x: bounds.width - bounds.height / 3, y: bounds.height / 2 } });
}
