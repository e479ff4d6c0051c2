import { type MouseButton, type Point, parseChord, parseKey } from '@paneproof/model';
import { catchUp } from '../actions/catch-up.js';
import { pressButton } from '../actions/click.js';
import { withRealInput } from '../actions/delivery.js';
import { pressChord, typeText } from '../actions/keys.js';
import { type AfterKeys, noteKeys, noteText } from '../actions/passwords.js';
import { path } from '../actions/pointer.js';
import {
  checkArgument,
  countRule,
  integerRule,
  numberRule,
  type OptionRules,
  stringRule,
  timeoutRule,
  typedTextRule,
} from '../arguments.js';
import type { Call } from '../calls/call.js';
import { runStep } from '../calls/step.js';
import type { DesktopContext } from '../context.js';
import { BUTTON_RULES, type ButtonOptions, buttonRule, type TimeoutOptions } from '../options.js';
import { describeChord } from './target-step.js';

interface RawInput {
  api: string;
  title: string;
  options?: TimeoutOptions;
  rules?: OptionRules;
  pressesNothing?: true;
  /** For keys: notes where they will go. */
  note?(call: Call): Promise<AfterKeys>;
}

/** Sends input to whatever is in front. `prepare` checks the arguments, and returns what sends the events. */
function sendRaw(
  desktop: DesktopContext,
  spec: RawInput,
  prepare: (call: Call) => () => Promise<unknown>,
): Promise<void> {
  return runStep({ ...spec, desktop, kind: 'action' }, async (call) => {
    const events = prepare(call);
    let afterKeys: AfterKeys | undefined;
    try {
      await withRealInput(call, undefined, async () => {
        afterKeys = await spec.note?.(call);
        await call.send('physical', events);
      });
      const app = await desktop.activeApp(call.signal);
      if (!spec.pressesNothing) app?.usedRows.countPress(call);
      if (app) await catchUp(call, app);
    } finally {
      await afterKeys?.();
    }
  });
}

type DelayOptions = TimeoutOptions & { delay?: number };
const DELAY_RULES = { delay: timeoutRule };

/** The real keyboard. Keys go to whatever has the focus, and nothing waits for an element. It needs `allowFocus`. */
export class Keyboard {
  readonly #desktop: DesktopContext;

  constructor(desktop: DesktopContext) {
    this.#desktop = desktop;
  }

  /** Presses a key or chord, such as `Enter` or `Control+Shift+S`. */
  press(key: string, options?: DelayOptions): Promise<void> {
    const note = (call: Call) => noteKeys(call, parseChord(key));
    return sendRaw(
      this.#desktop,
      { api: 'keyboard.press', title: `Press ${describeChord(key)}`, options, rules: DELAY_RULES, note },
      (call) => {
        checkArgument('the key', key, stringRule);
        const keys = parseChord(key);
        return () => pressChord(call, keys, options?.delay);
      },
    );
  }

  /** Types exactly this text, on any keyboard layout. */
  type(text: string, options?: DelayOptions): Promise<void> {
    const note = (call: Call) => noteText(call, text);
    const spec = { api: 'keyboard.type', title: 'Type text', options, rules: DELAY_RULES, note };
    return sendRaw(this.#desktop, spec, (call) => {
      checkArgument('the text', text, typedTextRule);
      return () => typeText(call, text, options?.delay);
    });
  }

  /** Holds a key down. */
  down(key: string): Promise<void> {
    return this.#set(key, 'down');
  }

  /** Lets a key go. */
  up(key: string): Promise<void> {
    return this.#set(key, 'up');
  }

  #set(name: string, way: 'down' | 'up'): Promise<void> {
    const note = way === 'down' ? (call: Call) => noteKeys(call, [parseKey(name)]) : undefined;
    const spec = { api: `keyboard.${way}`, title: `Key ${way} ${describeChord(name)}`, note };
    return sendRaw(this.#desktop, spec, (call) => {
      checkArgument('the key', name, stringRule);
      const key = parseKey(name);
      return () => this.#desktop.inputLock.setKey(key, way === 'down', call.signal);
    });
  }
}

/** The real pointer, in physical screen pixels. Nothing waits for an element. It needs `allowFocus`. */
export class Mouse {
  readonly #desktop: DesktopContext;

  constructor(desktop: DesktopContext) {
    this.#desktop = desktop;
  }

  /** Moves the pointer, in `steps` moves. */
  move(x: number, y: number, options?: TimeoutOptions & { steps?: number }): Promise<void> {
    const { input } = this.#desktop.driver;
    return sendRaw(
      this.#desktop,
      {
        api: 'mouse.move',
        title: `Move pointer to ${x},${y}`,
        options,
        rules: { steps: countRule },
        pressesNothing: true,
      },
      (call) => {
        const to = toPoint(x, y);
        call.aimAt(undefined, to);
        return async () => {
          const from = await input.pointerPosition(call.signal);
          for (const point of path(from, to, options?.steps ?? 1)) await input.movePointer(point, call.signal);
        };
      },
    );
  }

  /** Moves the pointer and clicks. */
  click(x: number, y: number, options?: TimeoutOptions & ButtonOptions): Promise<void> {
    return this.#click({ api: 'mouse.click', title: `Click at ${x},${y}`, options }, x, y, options);
  }

  /** Moves the pointer and double-clicks. */
  dblclick(x: number, y: number, options?: TimeoutOptions & Omit<ButtonOptions, 'clickCount'>): Promise<void> {
    return this.#click({ api: 'mouse.dblclick', title: `Double click at ${x},${y}`, options }, x, y, {
      ...options,
      clickCount: 2,
    });
  }

  /** Holds a button down, by default the left one. */
  down(options?: TimeoutOptions & { button?: MouseButton }): Promise<void> {
    return this.#set('down', options);
  }

  /** Lets a button go. */
  up(options?: TimeoutOptions & { button?: MouseButton }): Promise<void> {
    return this.#set('up', options);
  }

  /** Turns the wheel by notches; positive is right and down. */
  wheel(dx: number, dy: number): Promise<void> {
    return sendRaw(
      this.#desktop,
      { api: 'mouse.wheel', title: `Turn wheel by ${dx},${dy}`, pressesNothing: true },
      (call) => {
        checkArgument('dx', dx, integerRule);
        checkArgument('dy', dy, integerRule);
        return () => this.#desktop.driver.input.turnWheel(dx, dy, call.signal);
      },
    );
  }

  #click(spec: RawInput, x: number, y: number, options: ButtonOptions = {}): Promise<void> {
    return sendRaw(this.#desktop, { ...spec, rules: BUTTON_RULES }, (call) => {
      const point = toPoint(x, y);
      call.aimAt(undefined, point);
      return async () => {
        await this.#desktop.driver.input.movePointer(point, call.signal);
        await pressButton(call, point, options);
      };
    });
  }

  #set(way: 'down' | 'up', options: (TimeoutOptions & { button?: MouseButton }) | undefined): Promise<void> {
    const spec = { api: `mouse.${way}`, title: `Mouse ${way}`, options, rules: { button: buttonRule } };
    return sendRaw(
      this.#desktop,
      spec,
      (call) => () => this.#desktop.inputLock.setButton(options?.button ?? 'left', way === 'down', call.signal),
    );
  }
}

function toPoint(x: number, y: number): Point {
  checkArgument('x', x, numberRule);
  checkArgument('y', y, numberRule);
  return { x: Math.round(x), y: Math.round(y) };
}

/** The desktop's clipboard, as text. */
export class Clipboard {
  readonly #desktop: DesktopContext;

  constructor(desktop: DesktopContext) {
    this.#desktop = desktop;
  }

  /** The clipboard's text; empty if it holds none. */
  read(options?: TimeoutOptions): Promise<string> {
    const desktop = this.#desktop;
    return runStep({ desktop, kind: 'read', api: 'clipboard.read', title: 'Read clipboard', options }, (call) =>
      desktop.driver.clipboard.read(call.signal),
    );
  }

  /** Puts text on the clipboard. */
  write(text: string, options?: TimeoutOptions): Promise<void> {
    const desktop = this.#desktop;
    return runStep({ desktop, kind: 'action', api: 'clipboard.write', title: 'Write clipboard', options }, (call) => {
      checkArgument('the text', text, typedTextRule);
      return desktop.driver.clipboard.write(text, call.signal);
    });
  }

  /** Empties the clipboard. */
  clear(options?: TimeoutOptions): Promise<void> {
    const desktop = this.#desktop;
    return runStep({ desktop, kind: 'action', api: 'clipboard.clear', title: 'Clear clipboard', options }, (call) =>
      desktop.driver.clipboard.clear(call.signal),
    );
  }
}
