import type { Notice } from '@paneproof/model';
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
/** What a key is made of. It comes with the event, so reading it makes no call to the app. */
const IDENTITY = ['NativeWindowHandle', 'RuntimeId'] as const;

/** The sender is only lent. */
function keyOf(sender: number | undefined): string | undefined {
  if (!sender) return undefined;
  const element = new Com('IUIAutomationElement', sender);
  try {
    const [hwnd, id] = IDENTITY.map((name) =>
      takeVariant((target) => element.call('GetCachedPropertyValueEx', PROPERTIES[name][0], 0, target)),
    );
    if (typeof hwnd === 'number' && hwnd) return keyOfWindow(hwnd);
    return Array.isArray(id) ? id.join('.') : undefined;
  } catch (error) {
    if (error instanceof ComError) return undefined;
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
  readonly #windows = new Map<number, { element: UiaElement; pid: number }>();

  constructor(automation: Automation, onChange: (pid: number, notice: Notice) => void) {
    this.#automation = automation;
    this.#structureHandler = defineHandler('IUIAutomationStructureChangedEventHandler', (pid) =>
      onChange(pid, { type: 'structure' }),
    );
    this.#propertyHandler = defineHandler('IUIAutomationPropertyChangedEventHandler', (pid, sender, property) =>
      onChange(pid, { type: VALUES.has(property) ? 'value' : 'state', key: keyOf(sender) }),
    );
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
      this.#automation.request(IDENTITY, TreeScope_Element).com,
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
