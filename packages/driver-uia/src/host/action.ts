import { type Command, type ErrorCode, hasCode, PaneproofError } from '@paneproof/model';
import type { PropertyName } from '../bindings/ids.js';
import type { Sent } from '../classic/control.js';
import { controlOf } from '../classic/controls.js';
import { listBox } from '../classic/list-box.js';
import { performByMessage } from '../classic/perform.js';
import { ComError, type Failure } from '../native/hresult.js';
import { innerEditOf } from '../tree/composites.js';
import { boundsOf, isType, type UiaNode, withProperties } from '../tree/node.js';
import { scrolls } from '../tree/visibility.js';
import type { Blockage } from './blockage.js';
import { performByLegacy, performByPattern } from './patterns.js';
import type { Reading } from './reading.js';
import { setScrollByBars } from './scroll-bars.js';
import { placeShowing } from './scroll-target.js';

const ONLY_ONCE = new Set(['invoke', 'toggle', 'scroll', 'submit']);
const CODES: Partial<Record<Failure, ErrorCode>> = { timeout: 'APP_NOT_RESPONDING', denied: 'ACCESS_DENIED' };

/** What a toolkit needs done around a command, so that the app runs the same code as for a user. */
export interface Toolkit {
  applies(action: Action): boolean;
  /** False if the node offers no way. */
  perform(action: Action): Promise<boolean>;
}

/** As opposed to the commands that only move the view or the focus. */
export function changesState({ type }: Command): boolean {
  return !['focus', 'scroll', 'setScroll', 'scrollIntoView'].includes(type);
}

/** One command for one node, and the means to carry it out. */
export class Action {
  /** From the parent up to the top-level window. */
  readonly ancestors: UiaNode[];
  readonly top: number;
  readonly #reading: Reading;
  readonly #blockage: Blockage;

  constructor(
    reading: Reading,
    blockage: Blockage,
    readonly node: UiaNode,
    readonly command: Command,
  ) {
    this.#reading = reading;
    this.#blockage = blockage;
    this.ancestors = reading.store.ancestors(node.key);
    this.top = (this.ancestors.at(-1) ?? node).properties.NativeWindowHandle ?? 0;
  }

  /** Sends a command by the first way that the node offers: its pattern, its window's messages, or Active Accessibility. */
  async send(node: UiaNode, command: Command): Promise<boolean> {
    const ancestors = this.#reading.store.ancestors(node.key);
    for (const target of targetsOf(node, ancestors, command)) if (await this.#sendTo(target, command)) return true;
    const scroller = command.type === 'scrollIntoView' && !this.#blockage.isActive && ancestors.find(scrolls);
    const place = scroller && placeShowing(this.#reading, scroller, [node, ...ancestors]);
    return scroller && place ? this.#sendTo(scroller, { type: 'setScroll', ...place }) : false;
  }

  /** As `send`, once the command itself has gone out: the engine must not take a failure here for a reason to repeat that. */
  async finish(node: UiaNode, command: Command): Promise<void> {
    try {
      await this.send(node, command);
    } catch (error) {
      const isGone = error instanceof ComError ? error.failure === 'gone' : hasCode(error, 'STALE_REF');
      if (!isGone) throw error;
    }
  }

  /** Resolves when `work` does, or when a handler that it has run is waiting for the user. */
  async whileHandled(work: () => Promise<unknown>): Promise<void> {
    await this.#blockage.untilTaken(this.top, undefined, work);
  }

  /** The node as it was last read. */
  known(key: string): UiaNode | undefined {
    return this.#reading.store.node(key);
  }

  /** Asks the app whether this property of the node is true now. */
  isTrueNow({ key }: UiaNode, name: PropertyName): boolean {
    using element = this.#reading.store.require(key);
    return this.#reading.current(element, name) === true;
  }

  /** Asks the app whether a node that had a rectangle on screen has none now. */
  hasLostItsBounds(node: UiaNode): boolean {
    using element = this.#reading.store.element(node.key);
    if (!element || !boundsOf(node) || this.#blockage.isActive) return false;
    const BoundingRectangle = this.#reading.current(element, 'BoundingRectangle');
    return !Array.isArray(BoundingRectangle) || !boundsOf(withProperties(node, { BoundingRectangle }));
  }

  async #sendTo(target: UiaNode, command: Command): Promise<boolean> {
    const reading = this.#reading;
    using element =
      this.#blockage.isActive || target.classic?.item !== undefined ? undefined : reading.store.element(target.key);
    const { hwnd, item } = addressOf(target, reading.store.ancestors(target.key)[0]) ?? {};
    const hasDefaultAction = (): boolean =>
      Boolean(element && reading.current(element, 'LegacyIAccessibleDefaultAction'));
    const byMessage = (): Sent => {
      if (!hwnd) return false;
      if (command.type === 'setScroll') return setScrollByBars(reading, element, hwnd, command);
      return performByMessage(hwnd, item, command);
    };
    const byPattern = (): Sent =>
      element !== undefined && !target.classic && performByPattern(element, target, command);
    const byLegacy = (): Sent => element !== undefined && performByLegacy(element, target, command, hasDefaultAction);
    const control = hwnd ? controlOf(hwnd) : undefined;
    const messageFirst = hwnd && control?.prefersMessage?.(hwnd, command);
    for (const way of messageFirst ? [byMessage, byPattern, byLegacy] : [byPattern, byMessage, byLegacy]) {
      // A handler that has not returned has taken the command.
      const isSent = await this.#blockage.untilTaken(this.top, element, () => outcomeOf(way(), command.type));
      if (isSent !== false) return true;
    }
    return false;
  }
}

/** How messages reach a node: by its own window, or as an item of a list box. */
function addressOf(node: UiaNode, parent: UiaNode | undefined): UiaNode['classic'] {
  const own = node.properties.NativeWindowHandle;
  if (node.classic || own) return node.classic ?? { hwnd: own ?? 0 };
  const hwnd = parent?.properties.NativeWindowHandle;
  if (!parent || !hwnd || controlOf(hwnd) !== listBox || !isType(node, 'ListItem')) return undefined;
  const items = parent.partial ? [] : parent.children.filter((child) => isType(child, 'ListItem'));
  const item = node.index ?? items.findIndex(({ key }) => key === node.key);
  return item < 0 ? undefined : { hwnd, item };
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
