/**
 * Qt Quick's own actions ignore a modal popup, go round the signals of a user's change, and report success on an item
 * that has no handler for them. Keys that are sent to the window do none of that.
 */
import { type Command, describeElement, isField, type LiveElement, PaneproofError } from '@paneproof/model';
import { Accessible, unlessGone } from '../../atspi/accessible.js';
import type { SendKeys, WithFocus } from '../../atspi/toolkit.js';
import { comboField } from '../../tree/combo-box.js';
import type { QuickAccessible } from './accessible.js';
import { popupAround, popupsIn } from './popups.js';
import { BUTTONS } from './unknowns.js';

/** A slider without a `stepSize` moves by this at an arrow key. */
const USUAL_STEP = 0.1;

/** False if the item cannot take the command as it would from a user. Nothing if it is not one for keys. */
export async function performByKeys(
  element: LiveElement,
  node: QuickAccessible,
  command: Command,
  withFocus: WithFocus,
): Promise<boolean | undefined> {
  const { role } = element;
  if (command.type === 'scroll' || command.type === 'scrollIntoView') return undefined;
  const isBlocked = await mayBeBehindDrawer(node);
  switch (command.type) {
    case 'focus':
      if (!('isTrial' in command)) return isBlocked ? false : undefined;
      // A field that has got the focus this way would take keys behind the drawer too.
      return (isBlocked && isField(role)) || (await wouldLoseSelection(node)) || withFocus(node, async () => {});
    case 'invoke':
    case 'toggle':
    case 'select':
      if (!BUTTONS.has(role) || (command.type === 'toggle' && role !== 'checkbox')) return false;
      return !isBlocked && withFocus(node, (send) => press(element, node, send));
    case 'setValue': {
      const field = role === 'combobox' ? await comboField(node) : role === 'textbox' && node;
      if (!field || isBlocked || !(await canType(field, command.value))) return false;
      return withFocus(field, (send) => replaceText(field, command.value, send));
    }
    case 'setRange':
      return !isBlocked && withFocus(node, (send) => stepTo(element, node, command.value, send));
    default:
      return false;
  }
}

/** Qt does not say whether a drawer is modal. Only a real press finds that out. */
async function mayBeBehindDrawer(node: QuickAccessible): Promise<boolean> {
  const item = await node.item();
  if (!item || (await popupAround(item))) return false;
  return (await popupsIn(item.scene)).some(({ kind }) => kind === 'sidebar');
}

/** A field drops its selection with the focus, and a tool button for Copy is made to take neither. */
async function wouldLoseSelection({ peer, signal }: Accessible): Promise<boolean> {
  const field = peer.lastFocused && new Accessible(peer, peer.lastFocused, undefined, signal);
  if (!field || !(await unlessGone(field.states()))?.has('focused') || !(await field.implements('Text'))) return false;
  const [from, to] = (await field.askAll('Text', 'GetSelection', 'i', 0)) ?? [];
  return from !== to;
}

async function press(element: LiveElement, node: Accessible, send: SendKeys): Promise<void> {
  let isDown = true;
  await send(' ', async () => {
    isDown = (await unlessGone(node.renew().states()))?.has('pressed') ?? true;
  });
  if (isDown) return;
  const problem = `sent Space to ${describeElement(element)}, which did not say that it was pressed`;
  throw new PaneproofError('NO_EFFECT', `${problem}. It may take only the pointer.`, { retry: 'unsafe' });
}

/** A tab would leave the field, and a line break would submit one of a single line. */
async function canType(field: Accessible, text: string): Promise<boolean> {
  return !text.includes('\t') && (!/[\r\n]/.test(text) || (await field.states()).has('multi line'));
}

async function replaceText(field: Accessible, text: string, send: SendKeys): Promise<void> {
  const length = (await field.renew().textLength()) ?? 0;
  const caret = (await field.renew().property<number>('Text', 'CaretOffset')) ?? length;
  // No key that can be sent selects all, and Qt cannot be asked to.
  await send(Array.from({ length: Math.max(0, length - caret) }, () => ({ name: 'Delete' })));
  await send(Array.from({ length }, () => ({ name: 'Backspace' })));
  const lines = text.split(/\r\n?|\n/).map((line) => [...line].map((character) => ({ character })));
  await send(lines.flatMap((line, at) => (at > 0 ? [{ name: 'Enter' }, ...line] : line)));
}

/** Sets the value one step short, and lets an arrow key take that step, so that `moved` or `valueModified` is emitted. */
async function stepTo(element: LiveElement, node: Accessible, wanted: number, send: SendKeys): Promise<void> {
  const valueNow = async (): Promise<number> => (await node.renew().property<number>('Value', 'CurrentValue')) ?? 0;
  const [start, box] = await Promise.all([valueNow(), node.extents()]);
  const step = (await node.property<number>('Value', 'MinimumIncrement')) || USUAL_STEP;
  const isAt = async (value: number): Promise<boolean> => Math.abs((await valueNow()) - value) < step / 1000;
  const isUpright = element.role === 'spinbutton' || (box !== undefined && box.height > box.width);
  const [less, more] = isUpright ? (['ArrowDown', 'ArrowUp'] as const) : (['ArrowLeft', 'ArrowRight'] as const);

  for (const side of wanted > start ? [1, -1] : [-1, 1]) {
    await node.setCurrentValue(wanted - side * step);
    // At a limit, only the other side is left.
    if (!(await isAt(wanted - side * step))) continue;
    await send([{ name: side > 0 ? more : less }]);
    if (await isAt(wanted)) return;
    break;
  }
  await node.setCurrentValue(start);
  const problem = `${describeElement(element)} did not take ${wanted}, and is back at ${start}`;
  const advice = 'The number may lie beyond its limits, which Qt does not tell, or between two of its steps.';
  throw new PaneproofError('NO_EFFECT', `${problem}. ${advice}`, { retry: 'unsafe' });
}
