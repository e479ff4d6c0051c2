/**
 * Some toolkits' accessibility actions change a control without the signals and validators of a user's change. They do
 * take key events that are addressed to a window, which disturb neither the foreground nor the real keyboard.
 */
import { setTimeout as delay } from 'node:timers/promises';
import { abortable, type Command, hasCode, type LiveElement, type NativeWindow, type Role } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import type { SendKeys } from '../atspi/toolkit.js';
import { actionNames } from '../tree/actions.js';
import { comboField } from '../tree/combo-box.js';
import { numberRangeOf, wholeText } from '../tree/text.js';
import { ping } from '../x11/barriers.js';
import type { XConnection } from '../x11/connection.js';
import type { Keyboard } from '../x11/keyboard.js';
import type { Windows } from '../x11/windows.js';
import { setText } from './set-text.js';

export interface Display {
  x: XConnection;
  keyboard: Keyboard;
  windows: Windows;
}

const BOXES = new Set<Role>(['checkbox', 'radio', 'switch']);
const CLICKS = new Set<Command['type']>(['invoke', 'toggle', 'select']);
/** Only the end of a longer text is typed, and only what follows the last control character. The rest is set. */
const MOST_TYPED = 1000;
/** A toolkit may wait a little for another of its windows to take the focus. The app may also hold on to it. */
const BLUR = { poll: 10, timeout: 1000 };

/** False if the element cannot take keys. Nothing if the usual way is right for this command. */
export async function performByKeys(
  display: Display,
  element: LiveElement,
  node: Accessible,
  command: Command,
): Promise<boolean | undefined> {
  const window = node.frame.window?.info;
  if (!window) return undefined;
  const { keyboard } = display;
  const { role } = element;
  const own = await node.peer.toolkit.performByKeys?.(element, node, command, (taker, use) =>
    withFocus(display, window, taker, () => use(senderTo(display, window, taker))),
  );
  if (own !== undefined) return own;

  if (command.type === 'setRange' && role === 'spinbutton')
    return withFocus(display, window, node, async () => {
      if (await takesKeys(display, window, node)) await node.setCurrentValue(command.value);
    });
  if (command.type === 'setValue') {
    const field = (role === 'combobox' && (await comboField(node))) || node;
    if (!(await field.implements('EditableText')) || (await field.states()).has('multi line')) return undefined;
    const type = role === 'spinbutton' && !(await numberRangeOf(field)) ? typeParts : typeInto;
    return withFocus(display, window, field, () => type(display, window, field, command.value));
  }
  if (!CLICKS.has(command.type) || !BOXES.has(role) || !(await actionNames(node)).includes('toggle')) return undefined;
  if (await withFocus(display, window, node, () => keyboard.send(window.id, ' ', node.signal))) return true;
  const press = (await actionNames(node)).indexOf('press');
  return press >= 0 && node.command('Action', 'DoAction', 'i', press);
}

function senderTo({ x, keyboard }: Display, window: NativeWindow, node: Accessible): SendKeys {
  const caughtUp = (): Promise<void> => catchUp(x, window, node);
  return (keys, whileDown) =>
    keyboard.send(window.id, keys, node.signal, whileDown && (() => caughtUp().then(whileDown))).then(caughtUp);
}

/** Runs `send` while the object has the focus. A window in the background is told that it has the keyboard for that long. */
async function withFocus(display: Display, window: NativeWindow, node: Accessible, send: () => Promise<unknown>) {
  const { x } = display;
  // A popup would close on a change of focus.
  if (window.kind === 'popup' || !(await node.states()).has('focusable')) return false;
  const [active] = await x.numbers(x.root, '_NET_ACTIVE_WINDOW', node.signal);
  let isSent = false;
  try {
    await node.command('Component', 'GrabFocus');
    if (active !== window.id) x.tellOfFocus(window.id, 'FocusIn');
    await catchUp(x, window, node);
    if (!(await hasFocus(node))) return false;
    isSent = true;
    await send();
    await catchUp(x, window, node);
  } catch (error) {
    // An app that ends on a key has taken it.
    if (!isSent || node.signal.aborted || !hasCode(error, 'STALE_REF')) throw error;
  } finally {
    if (active !== window.id) await blur(display, window, node).catch(() => node.signal.throwIfAborted());
  }
  return true;
}

/** Tells the app again what is true, and waits until the object has lost the focus, which is when it commits its text. */
async function blur({ x, windows }: Display, window: NativeWindow, node: Accessible): Promise<void> {
  const own = await windows.list(AbortSignal.timeout(BLUR.timeout), (pid) => pid === window.pid);
  const active = own.find(({ info }) => info.active)?.info.id;
  x.tellOfFocus(active ?? window.id, active ? 'FocusIn' : 'FocusOut');
  if (active === window.id) return;
  for (const end = performance.now() + BLUR.timeout; performance.now() < end && (await hasFocus(node)); )
    await abortable(delay(BLUR.poll), node.signal);
}

/** A read-only spin box does not say so, and its value can be set all the same. Only one that takes keys can be emptied. */
async function takesKeys({ x, keyboard }: Display, window: NativeWindow, field: Accessible): Promise<boolean> {
  const length = await field.renew().textLength();
  if (!length) return true;
  await field.command('Text', 'AddSelection', 'ii', 0, length);
  await keyboard.send(window.id, { name: 'Backspace' }, field.signal);
  await catchUp(x, window, field);
  return (await field.renew().textLength()) !== length;
}

async function typeInto(display: Display, window: NativeWindow, field: Accessible, text: string): Promise<void> {
  const { x, keyboard, windows } = display;
  const { signal } = field;
  const popups = async (): Promise<number> =>
    (await windows.list(signal, (pid) => pid === window.pid)).filter(
      ({ info, tooltip }) => info.kind === 'popup' && !tooltip,
    ).length;
  const before = await popups();
  const typed = [...(text.split(/\p{Cc}/u).at(-1) ?? '')].slice(-MOST_TYPED).join('');
  if (typed === text) await field.command('Text', 'AddSelection', 'ii', 0, (await field.renew().textLength()) ?? 0);
  else await setText(field, text.slice(0, text.length - typed.length));
  await keyboard.send(window.id, text ? typed : { name: 'Backspace' }, signal);

  // A completer adds text and selects it, or opens a list that would take all input.
  await catchUp(x, window, field);
  if ((await popups()) > before) await keyboard.send(window.id, { name: 'Escape' }, signal);
  if (await field.renew().ask<number>('Text', 'GetNSelections'))
    await keyboard.send(window.id, { name: 'Delete' }, signal);
}

/** A date or time takes no key that would replace more than one of its parts. */
async function typeParts(
  { x, keyboard }: Display,
  window: NativeWindow,
  field: Accessible,
  text: string,
): Promise<void> {
  const partsOf = (whole: string): RegExpExecArray[] => [...whole.matchAll(/\p{L}+|\d+/gu)];
  const wanted = partsOf(text).map(([part]) => part);
  // The month that was there may have cut the day short, so each part is looked at twice.
  for (const [at, part] of [...wanted.entries(), ...wanted.entries()]) {
    const shown = partsOf((await wholeText(field.renew())) ?? '')[at];
    if (!shown || shown[0] === part || Number(shown[0]) === Number(part)) continue;
    await field.command('Text', 'AddSelection', 'ii', shown.index, shown.index + shown[0].length);
    await keyboard.send(window.id, part, field.signal);
    await catchUp(x, window, field);
  }
}

async function catchUp(x: XConnection, window: NativeWindow, { peer, signal }: Accessible): Promise<void> {
  await ping(x, window.id, signal);
  await peer.toolkit.settle?.(peer, signal);
}

async function hasFocus(node: Accessible): Promise<boolean> {
  return (await node.renew().states()).has('focused');
}
