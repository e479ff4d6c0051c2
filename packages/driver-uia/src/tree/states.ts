import { type Action, isField, type Role, type State } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import type { PropertyName } from '../bindings/ids.js';
import { ariaProperty, type UiaNode } from './node.js';

const CHECKABLE = new Set<Role>(['checkbox', 'radio', 'switch', 'menuitem', 'menuitemcheckbox', 'menuitemradio']);
const RADIOS = new Set<Role>(['radio', 'menuitemradio']);
const TYPED_INTO = new Set<Role>(['textbox', 'searchbox', 'spinbutton']);

/** Active Accessibility's states stand in for a pattern that the element lacks. */
function legacy({ properties }: UiaNode, state: number): boolean {
  return ((properties.LegacyIAccessibleState ?? 0) & state) !== 0;
}

function toggleOf(node: UiaNode, role: Role): number {
  const { ToggleToggleState, SelectionItemIsSelected } = node.properties;
  if (ToggleToggleState !== undefined) return ToggleToggleState;
  if (RADIOS.has(role) && SelectionItemIsSelected !== undefined)
    return SelectionItemIsSelected ? C.ToggleState_On : C.ToggleState_Off;
  if (CHECKABLE.has(role) && legacy(node, C.STATE_SYSTEM_MIXED)) return C.ToggleState_Indeterminate;
  return legacy(node, C.STATE_SYSTEM_CHECKED) ? C.ToggleState_On : C.ToggleState_Off;
}

export function expansionOf(node: UiaNode): 'expanded' | 'collapsed' | undefined {
  const state = node.properties.ExpandCollapseExpandCollapseState;
  if (state === C.ExpandCollapseState_LeafNode) return undefined;
  if (state !== undefined) return state === C.ExpandCollapseState_Collapsed ? 'collapsed' : 'expanded';
  if (legacy(node, C.STATE_SYSTEM_EXPANDED)) return 'expanded';
  return legacy(node, C.STATE_SYSTEM_COLLAPSED) ? 'collapsed' : undefined;
}

function isReadOnly(node: UiaNode): boolean {
  const { ValueIsReadOnly, RangeValueIsReadOnly } = node.properties;
  return RangeValueIsReadOnly ?? ValueIsReadOnly ?? legacy(node, C.STATE_SYSTEM_READONLY);
}

/** All but `hidden` and `offscreen`, which depend on the ancestors. */
export function statesOf(node: UiaNode, role: Role): State[] {
  const { properties } = node;
  const toggle = toggleOf(node, role);
  const expansion = expansionOf(node);
  const takesText = TYPED_INTO.has(role) || (role === 'combobox' && properties.IsTextPatternAvailable === true);
  const holds: Partial<Record<State, boolean>> = {
    disabled: properties.IsEnabled === false,
    focused: properties.HasKeyboardFocus,
    focusable: properties.IsKeyboardFocusable,
    checked: toggle === C.ToggleState_On && role !== 'button',
    mixed: toggle === C.ToggleState_Indeterminate,
    pressed: toggle === C.ToggleState_On && role === 'button',
    selected: !RADIOS.has(role) && (properties.SelectionItemIsSelected ?? legacy(node, C.STATE_SYSTEM_SELECTED)),
    expanded: expansion === 'expanded',
    collapsed: expansion === 'collapsed',
    editable: takesText && !isReadOnly(node),
    // A combo box that cannot be typed into calls its value read-only, though the user can change it.
    readonly: isField(role) && role !== 'combobox' && isReadOnly(node),
    required: properties.IsRequiredForForm,
    // IsDataValidForForm is of no use here: recorded WPF trees have it false on every element.
    invalid: (ariaProperty(node, 'invalid') ?? 'false') !== 'false',
    modal: properties.WindowIsModal,
    busy: ariaProperty(node, 'busy') === 'true' || legacy(node, C.STATE_SYSTEM_BUSY),
    password: properties.IsPassword,
  };
  return (Object.keys(holds) as State[]).filter((state) => holds[state]);
}

/** The states that a property decides. */
const STATES_OF: Partial<Record<PropertyName, State[]>> = {
  IsEnabled: ['disabled'],
  HasKeyboardFocus: ['focused'],
  ToggleToggleState: ['checked', 'pressed'],
  SelectionItemIsSelected: ['selected', 'checked'],
  ExpandCollapseExpandCollapseState: ['expanded'],
  ValueIsReadOnly: ['readonly'],
};

export function unknownStatesOf({ failed }: UiaNode): State[] | undefined {
  return failed?.flatMap((name) => STATES_OF[name] ?? []);
}

export function actionsOf(node: UiaNode, role: Role): Action[] {
  const { properties } = node;
  const expands = properties.IsExpandCollapsePatternAvailable && expansionOf(node) !== undefined;
  // A toggle button's default action is that same toggle, and no second kind of press.
  const onlyToggles = role === 'button' && properties.IsTogglePatternAvailable;
  const offers: Record<Action, boolean | undefined> = {
    invoke: properties.IsInvokePatternAvailable || (Boolean(properties.LegacyIAccessibleDefaultAction) && !onlyToggles),
    toggle: properties.IsTogglePatternAvailable,
    select: properties.IsSelectionItemPatternAvailable || legacy(node, C.STATE_SYSTEM_SELECTABLE),
    expand: expands,
    collapse: expands,
    setValue: properties.IsValuePatternAvailable && !properties.ValueIsReadOnly && role !== 'titlebar',
    setRange: properties.IsRangeValuePatternAvailable && !properties.RangeValueIsReadOnly,
    scroll: properties.ScrollHorizontallyScrollable || properties.ScrollVerticallyScrollable,
    focus: properties.IsKeyboardFocusable,
  };
  return (Object.keys(offers) as Action[]).filter((action) => offers[action]);
}
