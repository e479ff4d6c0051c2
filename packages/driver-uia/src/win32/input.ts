import { setImmediate } from 'node:timers/promises';
import {
  type InputDriver,
  type Key,
  type MouseButton,
  type NativeWindow,
  PaneproofError,
  type Point,
  type Refusal,
} from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { typeAtCaret } from '../classic/caret.js';
import { user32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';
import { desktopObstacle, elevationObstacle } from './access.js';
import { refusesDrop } from './drop-cursor.js';
import { Keyboard } from './keyboard.js';
import { type InputEvent, mouseEvent, sendInput } from './send-input.js';

/** Absolute positions run from 0 to 65,535 across all monitors. */
const POSITIONS = 0x10000;

const BUTTONS: Record<MouseButton, { down: number; up: number }> = {
  left: { down: C.MOUSEEVENTF_LEFTDOWN, up: C.MOUSEEVENTF_LEFTUP },
  middle: { down: C.MOUSEEVENTF_MIDDLEDOWN, up: C.MOUSEEVENTF_MIDDLEUP },
  right: { down: C.MOUSEEVENTF_RIGHTDOWN, up: C.MOUSEEVENTF_RIGHTUP },
};
const SWAPPED: Record<MouseButton, MouseButton> = { left: 'right', middle: 'middle', right: 'left' };

/** Real input through `SendInput`. */
export class Input implements InputDriver {
  /** How many events have been sent. */
  sent = 0;
  readonly #keyboard = new Keyboard();
  readonly #buttons = new Set<MouseButton>();

  async obstacle(target: NativeWindow | undefined): Promise<Refusal | undefined> {
    const error = desktopObstacle() ?? (target && elevationObstacle(target));
    return error && { code: error.code, message: error.message };
  }

  async pointerPosition(): Promise<Point> {
    const point = new Struct('POINT');
    if (user32.GetCursorPos(point.bytes)) return { x: point.get('x'), y: point.get('y') };
    throw desktopObstacle() ?? new PaneproofError('DESKTOP_UNAVAILABLE', 'Windows does not tell where the pointer is.');
  }

  async doubleClickTime(): Promise<number> {
    return user32.GetDoubleClickTime();
  }

  async refusesDrop(): Promise<boolean> {
    return refusesDrop();
  }

  async movePointer(to: Point, signal: AbortSignal): Promise<void> {
    // The middle of the pixel, so that rounding either way stays inside it.
    const scale = (value: number, origin: number, size: number): number =>
      Math.floor(((value - user32.GetSystemMetrics(origin) + 0.5) * POSITIONS) / user32.GetSystemMetrics(size));
    const x = scale(to.x, C.SM_XVIRTUALSCREEN, C.SM_CXVIRTUALSCREEN);
    const y = scale(to.y, C.SM_YVIRTUALSCREEN, C.SM_CYVIRTUALSCREEN);
    const flags = C.MOUSEEVENTF_MOVE | C.MOUSEEVENTF_ABSOLUTE | C.MOUSEEVENTF_VIRTUALDESK;
    this.#send([mouseEvent(flags, { x, y })], signal);
    // Across monitors of different scales the event can land off its mark. SetCursorPos alone is exact, but is no input.
    const at = await this.pointerPosition();
    if (at.x !== to.x || at.y !== to.y) user32.SetCursorPos(to.x, to.y);
  }

  async setButton(button: MouseButton, down: boolean, signal: AbortSignal): Promise<void> {
    this.#send([buttonEvent(button, down)], signal);
    if (down) this.#buttons.add(button);
    else this.#buttons.delete(button);
  }

  async turnWheel(dx: number, dy: number, signal: AbortSignal): Promise<void> {
    const notches = (flag: number, count: number): InputEvent[] =>
      Array.from({ length: Math.abs(count) }, () => mouseEvent(flag, { data: Math.sign(count) * C.WHEEL_DELTA }));
    // To Windows, a positive turn of the upright wheel is away from the user, which scrolls up.
    this.#send([...notches(C.MOUSEEVENTF_HWHEEL, dx), ...notches(C.MOUSEEVENTF_WHEEL, -dy)], signal);
  }

  async setKey(key: Key, down: boolean, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    this.#send(this.#keyboard.eventsOf(key, down), signal);
  }

  async typeText(text: string, signal: AbortSignal): Promise<void> {
    let isPaced = true;
    for (const character of text.replace(/\r\n?/g, '\n')) {
      const type = (): void => this.#send(this.#keyboard.eventsOfCharacter(character), signal);
      // A field that has refused one character would most likely make each of the rest wait too.
      if (isPaced) isPaced = await typeAtCaret(character, type, signal);
      else type();
      // This lets a deadline stop a long text.
      await setImmediate();
    }
  }

  /** The desktop is the user's, and a key that stayed down would stay down for them. */
  releaseAll(): void {
    const events = [...this.#keyboard.releaseAll(), ...[...this.#buttons].map((button) => buttonEvent(button, false))];
    this.#buttons.clear();
    if (events.length > 0 && !desktopObstacle()) sendInput(events);
  }

  #send(events: readonly InputEvent[], signal: AbortSignal): void {
    signal.throwIfAborted();
    this.sent += events.length;
    sendInput(events);
  }
}

/** Events name the physical button, and a left-handed user's primary one is on the right. */
function buttonEvent(button: MouseButton, down: boolean): InputEvent {
  const flags = BUTTONS[user32.GetSystemMetrics(C.SM_SWAPBUTTON) ? SWAPPED[button] : button];
  return mouseEvent(down ? flags.down : flags.up);
}
