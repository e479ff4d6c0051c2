import type { Point, Size, WindowCommand } from '@paneproof/model';
import { controlWindow, findWindow } from '../actions/window-control.js';
import { checkArgument, Rule } from '../arguments.js';
import { retryStep, runStep, Step } from '../calls/step.js';
import type { Target } from '../context.js';
import type { TimeoutOptions } from '../options.js';
import { Locator } from './locator.js';

/** A locator for a top-level window or dialog. Each command waits for its effect. */
export class Window extends Locator {
  readonly #target: Target;

  constructor(target: Target) {
    super(target);
    this.#target = target;
  }

  /** The window's title. */
  title(options?: TimeoutOptions): Promise<string> {
    const spec = Step.read('window.title', 'Read title of');
    return retryStep(this.#target, spec, options, async (call) => (await findWindow(call, this.#target)).element.name);
  }

  /** Brings the window to the front and gives it the keyboard. It needs `allowFocus`. */
  activate(options?: TimeoutOptions): Promise<void> {
    return this.#control('Activate', options, () => ({ type: 'activate' }));
  }

  /** Moves the top left corner of the outer frame. */
  move(to: Point, options?: TimeoutOptions): Promise<void> {
    return this.#control('Move', options, () => {
      checkArgument('the position', to, Rule.point);
      return { type: 'move', x: Math.round(to.x), y: Math.round(to.y) };
    });
  }

  /** Sizes the outer frame, as nearly as the window allows. */
  resize(to: Size, options?: TimeoutOptions): Promise<void> {
    return this.#control('Resize', options, () => {
      checkArgument('the size', to, Rule.size);
      return { type: 'resize', width: to.width, height: to.height };
    });
  }

  /** Minimises the window. All inside it is then hidden. */
  minimize(options?: TimeoutOptions): Promise<void> {
    return this.#control('Minimize', options, () => ({ type: 'minimize' }));
  }

  /** Maximises the window. */
  maximize(options?: TimeoutOptions): Promise<void> {
    return this.#control('Maximize', options, () => ({ type: 'maximize' }));
  }

  /** Undoes `minimize` or `maximize`. */
  restore(options?: TimeoutOptions): Promise<void> {
    return this.#control('Restore', options, () => ({ type: 'restore' }));
  }

  /** Closes the window as its close button would. It returns when the window is gone, or has opened a prompt. */
  close(options?: TimeoutOptions): Promise<void> {
    return this.#control('Close', options, () => ({ type: 'close' }));
  }

  #control(verb: string, options: TimeoutOptions | undefined, command: () => WindowCommand): Promise<void> {
    const spec = Step.action(`window.${verb.toLowerCase()}`, verb);
    return runStep(this.#target, spec, options, (call) => controlWindow(call, this.#target, command()));
  }
}
