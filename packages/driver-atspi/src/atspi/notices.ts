import type { Notice } from '@paneproof/model';
import type { Message } from 'dbus-native';
import { INTERFACE_PREFIX } from './protocol.js';

/** By the signal's name, and then its detail where that matters. */
const TYPES = new Map<string, Notice['type']>([
  ['TextChanged', 'value'],
  ['PropertyChange:accessible-value', 'value'],
  ['PropertyChange:accessible-name', 'state'],
  ['StateChanged:checked', 'state'],
  ['StateChanged:indeterminate', 'state'],
  ['StateChanged:pressed', 'state'],
  ['StateChanged:selected', 'state'],
  ['StateChanged:enabled', 'state'],
  ['StateChanged:sensitive', 'state'],
  ['StateChanged:expanded', 'structure'],
  // Qt says no more than this of a new widget.
  ['StateChanged:showing', 'structure'],
  ['ChildrenChanged', 'structure'],
]);

/** What an event is about. Its data, which for a change of text is that text, is not looked at. */
export function noticeOf({
  sender = '',
  path = '',
  interface: group,
  member = '',
  body = [],
}: Message): Notice | undefined {
  if (group === `${INTERFACE_PREFIX}Event.Window`) return { type: 'structure' };
  const [detail, isSet] = body;
  const gainsFocus = member === 'StateChanged' && detail === 'focused' && isSet === 1;
  const type = gainsFocus ? 'focus' : (TYPES.get(member) ?? TYPES.get(`${member}:${detail}`));
  return type && { type, key: sender + path };
}
