import { setTimeout as delay } from 'node:timers/promises';
import { ignoreError, type Notice } from '@paneproof/model';
import { POINTER_SIZE } from '../bindings/c-types.js';
import { TreeScope_Element, TreeScope_Subtree } from '../bindings/constants.js';
import { PROPERTIES } from '../bindings/ids.js';
import { Com } from '../native/com.js';
import { defineHandler } from '../native/com-handler.js';
import { ComError } from '../native/hresult.js';
import { takeVariant } from '../native/variant.js';
import { keyOfWindow } from '../tree/node.js';
import type { Automation, UiaElement } from './automation.js';

const WATCHED = [
  'Name',
  'IsEnabled',
  'IsOffscreen',
  'ValueValue',
  'RangeValueValue',
  'ToggleToggleState',
  'SelectionItemIsSelected',
  'ExpandCollapseExpandCollapseState',
] as const;
const VALUES = new Set<number | undefined>([PROPERTIES.ValueValue[0], PROPERTIES.RangeValueValue[0]]);
/** How long a backlog may take to start, and how long it may pause. */
const [BACKLOG_START_TIMEOUT, BACKLOG_PAUSE_TIMEOUT] = [150, 500];
const LONGEST_BACKLOG = 8000;
/** What says who sent an event. It comes with the event, so reading it makes no call to the app. */
const IDENTITY = ['NativeWindowHandle', 'RuntimeId', 'ProcessId'] as const;

/** The sender is only lent. Only one that is no window has a `pid` here. */
function identify(sender: number | undefined): { key?: string; pid?: number } {
  if (!sender) return {};
  const element = new Com('IUIAutomationElement', sender);
  try {
    const [hwnd, id, pid] = IDENTITY.map((name) =>
      takeVariant((target) => element.call('GetCachedPropertyValueEx', PROPERTIES[name][0], 0, target)),
    );
    if (typeof hwnd === 'number' && hwnd) return { key: keyOfWindow(hwnd) };
    return { key: Array.isArray(id) ? id.join('.') : undefined, pid: Number(pid) };
  } catch (error) {
    if (error instanceof ComError) return {};
    throw error;
  }
}

/**
 * UI Automation's events for whole windows, which are all that XAML raises. Every call is made in the background: the
 * handlers run on this thread, and UI Automation may wait for one of them before it returns.
 */
export class UiaEvents {
  readonly #automation: Automation;
  readonly #structureHandler: (pid: number) => number;
  readonly #propertyHandler: (pid: number) => number;
  readonly #focusHandler: number;
  #followsFocus = false;
  /** The keys of the elements that raised an event while `backlogGone` waits. */
  #senders: Set<string | undefined> | undefined;
  readonly #windows = new Map<number, { element: UiaElement; pid: number }>();

  constructor(automation: Automation, onChange: (pid: number, notice: Notice) => void) {
    this.#automation = automation;
    this.#structureHandler = defineHandler('IUIAutomationStructureChangedEventHandler', (pid) =>
      onChange(pid, { type: 'structure' }),
    );
    this.#propertyHandler = defineHandler('IUIAutomationPropertyChangedEventHandler', (pid, sender, property) => {
      const { key } = identify(sender);
      this.#senders?.add(key);
      onChange(pid, { type: VALUES.has(property) ? 'value' : 'state', key });
    });
    this.#focusHandler = defineHandler('IUIAutomationFocusChangedEventHandler', (_, sender) => {
      // A WinEvent tells of a window that takes the focus.
      const { key, pid } = identify(sender);
      if (pid) onChange(pid, { type: 'focus', key });
    })(0);
  }

  /** Listens to these windows and to no others. Waits also poll, so a window that refuses is only noticed later. */
  async follow(windows: readonly { id: number; pid: number }[]): Promise<void> {
    for (const [hwnd, entry] of this.#windows)
      if (!windows.some(({ id }) => id === hwnd)) await this.#remove(hwnd, entry);
    for (const { id, pid } of windows)
      if (!this.#windows.has(id)) await this.#add(id, pid).catch(ignoreError('adding event handlers'));
  }

  /** The focus can only be followed on the whole desktop, which wakes every app's providers. So only a recording does it. */
  async followFocus(isWanted: boolean): Promise<void> {
    if (isWanted === this.#followsFocus) return;
    this.#followsFocus = isWanted;
    const { com } = this.#automation;
    const identity = this.#automation.request(IDENTITY, TreeScope_Element).com;
    await (isWanted
      ? com.callInBackground('AddFocusChangedEventHandler', identity, this.#focusHandler)
      : com.callInBackground('RemoveFocusChangedEventHandler', this.#focusHandler)
    ).catch(ignoreError('changing the focus handler'));
  }

  /**
   * WPF greets its first listener with a change of every element, and a real event would have to wait behind those.
   * This waits while new senders come, so an element that changes all the time does not hold it up.
   */
  async backlogGone(): Promise<void> {
    this.#senders ??= new Set();
    const senders = this.#senders;
    const giveUp = performance.now() + LONGEST_BACKLOG;
    for (let known = -1; known < senders.size && performance.now() < giveUp; ) {
      known = senders.size;
      await delay(known > 0 ? BACKLOG_PAUSE_TIMEOUT : BACKLOG_START_TIMEOUT);
    }
    this.#senders = undefined;
  }

  async #add(hwnd: number, pid: number): Promise<void> {
    const { com } = this.#automation;
    const found = Buffer.alloc(POINTER_SIZE);
    await com.callInBackground('ElementFromHandle', hwnd, found);
    const element = new Com('IUIAutomationElement', Number(found.readBigInt64LE()));
    this.#windows.set(hwnd, { element, pid });
    await com.callInBackground(
      'AddStructureChangedEventHandler',
      element,
      TreeScope_Subtree,
      0,
      this.#structureHandler(pid),
    );
    const ids = Buffer.from(Int32Array.from(WATCHED, (name) => PROPERTIES[name][0]).buffer);
    const handler = this.#propertyHandler(pid);
    await com.callInBackground(
      'AddPropertyChangedEventHandlerNativeArray',
      element,
      TreeScope_Subtree,
      this.#automation.request(IDENTITY, TreeScope_Element).com,
      handler,
      ids,
      WATCHED.length,
    );
  }

  async #remove(hwnd: number, entry: { element: UiaElement; pid: number }): Promise<void> {
    this.#windows.delete(hwnd);
    using element = entry.element;
    const { com } = this.#automation;
    // For a window that has closed, or a handler that was never taken, these fail with nothing left to undo.
    await com
      .callInBackground('RemoveStructureChangedEventHandler', element, this.#structureHandler(entry.pid))
      .catch(() => undefined);
    await com
      .callInBackground('RemovePropertyChangedEventHandler', element, this.#propertyHandler(entry.pid))
      .catch(() => undefined);
  }
}
