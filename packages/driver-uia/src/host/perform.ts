import { type Command, type ErrorCode, PaneproofError } from '@paneproof/model';
import type { Sent } from '../classic/control.js';
import { controlOf } from '../classic/controls.js';
import { performByMessage } from '../classic/perform.js';
import { ComError, type Failure } from '../native/hresult.js';
import { innerEditOf } from '../tree/composites.js';
import { isType, type UiaNode } from '../tree/node.js';
import { scrolls } from '../tree/visibility.js';
import type { Blockage } from './blockage.js';
import { performByLegacy, performByPattern, scrollTo } from './patterns.js';
import type { Reading } from './reading.js';

const ONLY_ONCE = new Set(['invoke', 'toggle', 'scroll', 'submit']);
const CODES: Partial<Record<Failure, ErrorCode>> = { timeout: 'APP_NOT_RESPONDING', denied: 'ACCESS_DENIED' };

/** Sends a command by the first way that the node offers: its pattern, its window's messages, or Active Accessibility. */
export async function perform(reading: Reading, blockage: Blockage, node: UiaNode, command: Command): Promise<boolean> {
  const ancestors = reading.store.ancestors(node.key);
  const top = (ancestors.at(-1) ?? node).properties.NativeWindowHandle ?? 0;
  for (const target of targetsOf(node, ancestors, command)) {
    using element =
      blockage.isActive || target.classic?.item !== undefined ? undefined : reading.store.element(target.key);
    const hwnd = target.classic?.hwnd ?? target.properties.NativeWindowHandle;
    const hasDefaultAction = (): boolean =>
      Boolean(element && reading.current(element, 'LegacyIAccessibleDefaultAction'));
    const byMessage = (): Sent => Boolean(hwnd) && performByMessage(hwnd ?? 0, target.classic?.item, command);
    const byPattern = (): Sent =>
      element !== undefined && !target.classic && performByPattern(element, target, command);
    const byLegacy = (): Sent => element !== undefined && performByLegacy(element, target, command, hasDefaultAction);
    const control = hwnd ? controlOf(hwnd) : undefined;
    const messageFirst = hwnd && control?.prefersMessage?.(hwnd, command);
    for (const way of messageFirst ? [byMessage, byPattern, byLegacy] : [byPattern, byMessage, byLegacy]) {
      // A handler that has not returned has taken the command.
      if (!((await blockage.untilTaken(top, element, () => outcomeOf(way(), command.type))) ?? true)) continue;
      if (hwnd && way !== byMessage) control?.followUp?.(hwnd, command);
      return true;
    }
  }
  const scroller = command.type === 'scrollIntoView' && !blockage.isActive && ancestors.find(scrolls);
  return scroller ? outcomeOf(scrollTo(reading, scroller, node), command.type) : false;
}

/** The node, and then what does the job for it: the edit control in a field, the row of a cell, what scrolls it. */
function targetsOf(node: UiaNode, ancestors: readonly UiaNode[], { type }: Command): UiaNode[] {
  if (type === 'scroll') return [node, ...ancestors].filter(scrolls);
  const [parent] = ancestors;
  const edit = innerEditOf(node);
  if (edit && (type === 'setValue' || type === 'focus')) return [edit, node];
  const isForRow = ['select', 'addToSelection', 'removeFromSelection', 'scrollIntoView'].includes(type);
  return isForRow && parent && isType(parent, 'ListItem', 'DataItem', 'Custom') ? [node, parent] : [node];
}

/** Whether the command went out. Failures from before it did are thrown by the way itself, and not seen here. */
export async function outcomeOf(sent: Sent, type: Command['type'] | 'maximize'): Promise<boolean> {
  try {
    return (await sent) !== false;
  } catch (error) {
    if (!(error instanceof ComError)) throw error;
    // Qt says "gone" after an action that worked, and so does any app that the action ended. It is never sent again.
    if (error.failure === 'gone') return true;
    // A .NET handler that ran and then threw gives these same codes, so only what is harmless twice goes on to another way.
    if ((error.failure === 'unsupported' || error.failure === 'invalid') && !ONLY_ONCE.has(type)) return false;
    if (error.failure === 'disabled')
      throw new PaneproofError('STALE_REF', 'the element was disabled before it took the action');
    throw new PaneproofError(CODES[error.failure] ?? 'NOT_SUPPORTED', `the app refused the action: ${error.message}`, {
      retry: 'unsafe',
    });
  }
}
