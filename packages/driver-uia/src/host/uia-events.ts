import { POINTER_SIZE } from '../bindings/c-types.js';
import { TreeScope_Subtree } from '../bindings/constants.js';
import { PROPERTIES } from '../bindings/ids.js';
import { Com } from '../native/com.js';
import { defineHandler } from '../native/com-handler.js';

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

/**
 * UI Automation's events for whole windows, which are all that XAML raises. Every call is made in the background: the
 * handlers run on this thread, and UI Automation may wait for one of them before it returns.
 */
export class UiaEvents {
  readonly #automation: Automation;
  readonly #structureHandler: (pid: number) => number;
  readonly #propertyHandler: (pid: number) => number;
  readonly #windows = new Map<number, { element: UiaElement; pid: number }>();

  constructor(automation: Automation, onChange: (pid: number) => void) {
    this.#automation = automation;
    this.#structureHandler = defineHandler('IUIAutomationStructureChangedEventHandler', onChange);
    this.#propertyHandler = defineHandler('IUIAutomationPropertyChangedEventHandler', onChange);
  }

  /** Listens to these windows and to no others. Waits also poll, so a window that refuses is only noticed later. */
  async follow(windows: readonly { id: number; pid: number }[]): Promise<void> {
    for (const hwnd of this.#windows.keys()) if (!windows.some(({ id }) => id === hwnd)) await this.#remove(hwnd);
    for (const { id, pid } of windows) if (!this.#windows.has(id)) await this.#add(id, pid).catch(() => undefined);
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
      0,
      handler,
      ids,
      WATCHED.length,
    );
  }

  async #remove(hwnd: number): Promise<void> {
    const entry = this.#windows.get(hwnd);
    this.#windows.delete(hwnd);
    if (!entry) return;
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
