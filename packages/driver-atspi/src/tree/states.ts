import { isField, type Role, STATES, type State } from '@paneproof/model';
import type { NativeRole, NativeState, StateSet } from '../atspi/protocol.js';
import type { Toolkit } from '../atspi/toolkit.js';

const SAME: [NativeState, State][] = [
  ['focused', 'focused'],
  ['focusable', 'focusable'],
  ['selected', 'selected'],
  ['required', 'required'],
  ['invalid entry', 'invalid'],
  ['modal', 'modal'],
  ['busy', 'busy'],
  ['indeterminate', 'mixed'],
];
const TYPED_INTO = new Set<Role>(['textbox', 'searchbox', 'spinbutton']);

export function isDisabled(native: StateSet): boolean {
  return !native.has('sensitive') && !native.has('enabled');
}

/** All but `hidden` and `offscreen`, which depend on where the object is. */
export function statesOf(toolkit: Toolkit, role: Role, nativeRole: NativeRole, native: StateSet): Set<State> {
  const states = new Set<State>();
  for (const [from, to] of SAME) if (native.has(from)) states.add(to);
  if (isDisabled(native)) states.add('disabled');

  const expandable = native.has('expandable') || native.has('expanded');
  if (expandable) states.add(native.has('expanded') ? 'expanded' : 'collapsed');
  const isToggle = nativeRole === 'toggle button';
  if (role !== 'button' && native.has('checked')) states.add('checked');
  if (role === 'button' && !expandable && (native.has('checked') || (isToggle && native.has('pressed'))))
    states.add('pressed');

  const editable = (native.has('editable') || role === 'spinbutton') && !native.has('read only');
  if (editable) states.add('editable');
  else if (TYPED_INTO.has(role) || (isField(role) && native.has('read only'))) states.add('readonly');
  if (nativeRole === 'password text') states.add('password');

  toolkit.adjustStates(states, role, native);
  return states;
}

/** In the model's order, so that equal states compare equal. */
export function listStates(states: ReadonlySet<State>): State[] {
  return STATES.filter((state) => states.has(state));
}
