/** A thread with low-level keyboard and mouse hooks. All input waits for them, so they ask no app and only post it on. */
import { parentPort } from 'node:worker_threads';
import type { ButtonInput, KeyInput } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { CALLBACKS } from '../bindings/functions.js';
import * as M from '../bindings/messages.js';
import { callback, kernel32, readStruct, user32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';
import { usePhysicalPixels } from '../win32/displays.js';
import { pidOf, topLevelOf } from '../win32/hwnd.js';
import { heldModifiers, KeyReader } from '../win32/key-input.js';
import type { HookMessage } from './input-hooks.js';

const BUTTONS = new Map<number, Pick<ButtonInput, 'type' | 'button'>>([
  [M.WM_LBUTTONDOWN, { type: 'press', button: 'left' }],
  [M.WM_LBUTTONUP, { type: 'release', button: 'left' }],
  [M.WM_RBUTTONDOWN, { type: 'press', button: 'right' }],
  [M.WM_RBUTTONUP, { type: 'release', button: 'right' }],
  [M.WM_MBUTTONDOWN, { type: 'press', button: 'middle' }],
  [M.WM_MBUTTONUP, { type: 'release', button: 'middle' }],
]);

const keys = new KeyReader();
/** A release goes where the press went. */
let pressedWindow = 0;

function postInput(window: number, input: KeyInput | Omit<ButtonInput, 'time'>): void {
  const time = Date.now();
  parentPort?.postMessage({ window, pid: pidOf(window), input: { ...input, time } } satisfies HookMessage);
}

function onKey(message: number, address: number): void {
  if (message !== M.WM_KEYDOWN && message !== M.WM_SYSKEYDOWN) return;
  const event = readStruct('KBDLLHOOKSTRUCT', address);
  const window = user32.GetForegroundWindow();
  const input = keys.read(event.get('vkCode'), event.get('scanCode'), window);
  if (input) postInput(window, input);
}

function onMouse(message: number, address: number): void {
  const what = BUTTONS.get(message);
  if (!what) return;
  const event = readStruct('MSLLHOOKSTRUCT', address);
  const point = { x: event.get('pt.x'), y: event.get('pt.y') };
  if (what.type === 'press') pressedWindow = topLevelOf(user32.WindowFromPoint(point));
  postInput(pressedWindow, { ...what, point, modifiers: heldModifiers() });
}

function setHook(kind: number, onInput: (message: number, address: number) => void): number {
  const procedure = callback(CALLBACKS.HOOKPROC, (code = 0, message = 0, address = 0) => {
    if (code === C.HC_ACTION) onInput(message, address);
    return user32.CallNextHookEx(0, code, message, address);
  });
  const hook = user32.SetWindowsHookExW(kind, procedure, kernel32.GetModuleHandleW(0), 0);
  if (!hook) throw new Error('Windows refused the hooks that recording on this desktop needs');
  return hook;
}

usePhysicalPixels();
const message = new Struct('MSG');
const hooks = [setHook(C.WH_KEYBOARD_LL, onKey), setHook(C.WH_MOUSE_LL, onMouse)];
// A thread has no queue for the message that ends it until it has looked for one.
user32.PeekMessageW(message.bytes, 0, 0, 0, 0);
parentPort?.postMessage({ thread: kernel32.GetCurrentThreadId() } satisfies HookMessage);

// The hooks are called from inside GetMessage.
while (user32.GetMessageW(message.bytes, 0, 0, 0) > 0);
for (const hook of hooks) user32.UnhookWindowsHookEx(hook);
