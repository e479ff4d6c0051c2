import { type MouseButton, type Point, parseChord, parseKey } from '@paneproof/model';
import { catchUp } from '../actions/catch-up.js';
import { withRealInput } from '../actions/delivery.js';
import { describeChord, pressChord, typeText } from '../actions/keys.js';
import { type AfterKeys, noteKeys, noteText } from '../actions/passwords.js';
import { path } from '../actions/pointer.js';
import { pressButton } from '../actions/press-button.js';
import { checkArgument, Rule } from '../arguments.js';
import type { Call } from '../calls/call.js';
import { runStep, Step, type StepSpec } from '../calls/step.js';
import type { DesktopContext } from '../context.js';
import { BUTTON_RULES, type ButtonOptions, buttonRule, type TimeoutOptions } from '../options.js';

interface RawInput extends StepSpec {
  pressesNothing?: true;
  /** For keys: notes where they will go. */
  note?(call: Call): Promise<AfterKeys>;
}

/** Sends input to whatever is in front. `prepare` checks the arguments, and returns what sends the events. */
function sendRaw(
  desktop: DesktopContext,
  spec: RawInput,
  options: TimeoutOptions | undefined,
  prepare: (call: Call) => () => Promise<unknown>,
): Promise<void> {
  return runStep({ desktop }, spec, options, async (call) => {
    const events = prepare(call);
    let afterKeys: AfterKeys | undefined;
    try {
      await withRealInput(call, undefined, async () => {
        afterKeys = await spec.note?.(call);
        await call.send('physical', events);
      });
      const app = await desktop.activeApp(call.signal);
      if (!spec.pressesNothing) app?.actionCounts.countPress(call);
      if (app) await catchUp(call, app);
    } finally {
      await afterKeys?.();
    }
  });
}

type DelayOptions = TimeoutOptions & { delay?: number };
const DELAY_RULES = { delay: Rule.timeout };

/** The real keyboard. Keys go to whatever has the focus, and nothing waits for an element. It needs `allowFocus`. */
export class Keyboard {
  readonly #desktop: DesktopContext;

  constructor(desktop: DesktopContext) {
    this.#desktop = desktop;
  }

  /** Presses a key or chord, such as `Enter` or `Control+Shift+S`. */
  press(key: string, options?: DelayOptions): Promise<void> {
    const note = (call: Call) => noteKeys(call, parseChord(key));
    const spec = { ...Step.action('keyboard.press', `Press ${describeChord(key)}`, DELAY_RULES), note };
    return sendRaw(this.#desktop, spec, options, (call) => {
      checkArgument('the key', key, Rule.string);
      const keys = parseChord(key);
      return () => pressChord(call, keys, options?.delay);
    });
  }

  /** Types exactly this text, on any keyboard layout. */
  type(text: string, options?: DelayOptions): Promise<void> {
    const note = (call: Call) => noteText(call, text);
    const spec = { ...Step.action('keyboard.type', 'Type text', DELAY_RULES), note };
    return sendRaw(this.#desktop, spec, options, (call) => {
      checkArgument('the text', text, Rule.typedText);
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
    const spec = { ...Step.action(`keyboard.${way}`, `Key ${way} ${describeChord(name)}`), note };
    return sendRaw(this.#desktop, spec, undefined, (call) => {
      checkArgument('the key', name, Rule.string);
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
    const spec = Step.action('mouse.move', `Move pointer to ${x},${y}`, { steps: Rule.count });
    return sendRaw(this.#desktop, { ...spec, pressesNothing: true }, options, (call) => {
      const to = toPoint(x, y);
      call.aimAt(undefined, to);
      return async () => {
        const from = await input.pointerPosition(call.signal);
        for (const point of path(from, to, options?.steps ?? 1)) await input.movePointer(point, call.signal);
      };
    });
  }

  /** Moves the pointer and clicks. */
  click(x: number, y: number, options?: TimeoutOptions & ButtonOptions): Promise<void> {
    return this.#click('mouse.click', 'Click', x, y, options);
  }

  /** Moves the pointer and double-clicks. */
  dblclick(x: number, y: number, options?: TimeoutOptions & Omit<ButtonOptions, 'clickCount'>): Promise<void> {
    return this.#click('mouse.dblclick', 'Double click', x, y, options, 2);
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
    const spec = Step.action('mouse.wheel', `Turn wheel by ${dx},${dy}`);
    return sendRaw(this.#desktop, { ...spec, pressesNothing: true }, undefined, (call) => {
      checkArgument('dx', dx, Rule.integer);
      checkArgument('dy', dy, Rule.integer);
      return () => this.#desktop.driver.input.turnWheel(dx, dy, call.signal);
    });
  }

  #click(api: string, verb: string, x: number, y: number, options?: TimeoutOptions & ButtonOptions, count?: number) {
    return sendRaw(this.#desktop, Step.action(api, `${verb} at ${x},${y}`, BUTTON_RULES), options, (call) => {
      const point = toPoint(x, y);
      call.aimAt(undefined, point);
      return async () => {
        await this.#desktop.driver.input.movePointer(point, call.signal);
        await pressButton(call, point, { ...options, clickCount: count ?? options?.clickCount });
      };
    });
  }

  #set(way: 'down' | 'up', options: (TimeoutOptions & { button?: MouseButton }) | undefined): Promise<void> {
    const spec = Step.action(`mouse.${way}`, `Mouse ${way}`, { button: buttonRule });
    const { inputLock } = this.#desktop;
    return sendRaw(
      this.#desktop,
      spec,
      options,
      (call) => () => inputLock.setButton(options?.button ?? 'left', way === 'down', call.signal),
    );
  }
}

function toPoint(x: number, y: number): Point {
  checkArgument('x', x, Rule.number);
  checkArgument('y', y, Rule.number);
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
    const spec = Step.read('clipboard.read', 'Read clipboard');
    return runStep({ desktop }, spec, options, (call) => desktop.driver.clipboard.read(call.signal));
  }

  /** Puts text on the clipboard. */
  write(text: string, options?: TimeoutOptions): Promise<void> {
    const desktop = this.#desktop;
    return runStep({ desktop }, Step.action('clipboard.write', 'Write clipboard'), options, (call) => {
      checkArgument('the text', text, Rule.typedText);
      return desktop.driver.clipboard.write(text, call.signal);
    });
  }

  /** Empties the clipboard. */
  clear(options?: TimeoutOptions): Promise<void> {
    const desktop = this.#desktop;
    const spec = Step.action('clipboard.clear', 'Clear clipboard');
    return runStep({ desktop }, spec, options, (call) => desktop.driver.clipboard.clear(call.signal));
  }
}
