import { type Command, flatten, hasState, type LiveElement } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import { nativeAction } from '../tree/actions.js';
import { comboField } from '../tree/combo-box.js';
import { origins } from '../tree/scan.js';
import { scrollBy, scrollIntoView, setScroll } from './scroll.js';
import { deselect, select } from './select.js';
import { type Display, performByKeys } from './sent-keys.js';
import { setText } from './set-text.js';

/** Sends a command through AT-SPI. False if the element does not offer it. */
export async function perform(
  display: Display,
  element: LiveElement,
  command: Command,
  signal: AbortSignal,
): Promise<boolean> {
  const origin = origins.get(element);
  const node = origin?.node?.renew(signal);
  if (!origin || !node) return false;
  // Throws if the object is gone, which a refused command would not tell from one that is not offered.
  await Promise.all([node.states(), node.implements('Action')]);
  const { toolkit } = node.peer;
  const byKeys = toolkit.takesSentKeys && (await performByKeys(display, element, node, command));
  const own = byKeys ?? (await toolkit.perform?.(element, node, command));
  if (own !== undefined) return own;

  switch (command.type) {
    case 'select':
    case 'addToSelection':
      return select(element, node, origin.row, command.type === 'addToSelection');
    case 'removeFromSelection':
      return deselect(element, node, origin.row);
    case 'setScroll':
      return setScroll(node, command);
    case 'scrollIntoView':
      return scrollIntoView(element, node, origin.row);
    case 'submit':
      return pressDefaultButton(node);
    default:
      // A row is made up, and has its cells' actions.
      if (element.nativeRole) return performOnObject(element, node, command);
      return performOnRow(display, element, command, signal);
  }
}

async function performOnObject(element: LiveElement, node: Accessible, command: Command): Promise<boolean> {
  const act = async (job: 'invoke' | 'toggle' | 'open'): Promise<boolean> => {
    const index = await nativeAction(node, element, job);
    return index !== undefined && node.command('Action', 'DoAction', 'i', index);
  };
  const field = (element.role === 'combobox' && (await comboField(node))) || node;
  switch (command.type) {
    case 'invoke':
    case 'toggle':
      return act(command.type);
    case 'expand':
      return hasState(element, 'expanded') || act('open');
    case 'collapse':
      // A menu's or combo box's action only ever opens it.
      return (
        element.role !== 'combobox' && element.role !== 'menuitem' && (hasState(element, 'collapsed') || act('open'))
      );
    case 'setValue':
      return setText(field, command.value);
    case 'setRange':
      return (await node.implements('Value')) && node.setCurrentValue(command.value);
    case 'focus':
      return focus(field);
    case 'scroll':
      return scrollBy(node, command);
    default:
      return false;
  }
}

async function performOnRow(
  display: Display,
  row: LiveElement,
  command: Command,
  signal: AbortSignal,
): Promise<boolean> {
  const cells = row.role === 'row' ? flatten(row).slice(1) : [];
  const cell = cells.find((each) => hasState(each, 'expanded') || hasState(each, 'collapsed')) ?? cells[0];
  return cell !== undefined && perform(display, cell, command, signal);
}

/** GTK selects a field's whole text when it takes the focus, and the next key would then replace it. */
async function focus(node: Accessible): Promise<boolean> {
  const keepsCaret = (await node.implements('EditableText')) && !(await node.ask<number>('Text', 'GetNSelections'));
  const caret = keepsCaret ? await node.property<number>('Text', 'CaretOffset') : undefined;
  if (!(await node.command('Component', 'GrabFocus'))) return false;
  if (caret !== undefined && caret >= 0) await node.command('Text', 'SetCaretOffset', 'i', caret);
  return true;
}

async function pressDefaultButton(node: Accessible): Promise<boolean> {
  const states = await node.states();
  if (!states.has('visible') || states.has('manages descendants')) return false;
  if (states.has('is default'))
    return (states.has('sensitive') || states.has('enabled')) && node.command('Action', 'DoAction', 'i', 0);
  // A dialog's buttons come last.
  for (const child of (await node.children()).toReversed()) if (await pressDefaultButton(child)) return true;
  return false;
}
