import { checkTreeDepth, type Facet, TreeBudget } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { PROPERTIES, type PropertyName } from '../bindings/ids.js';
import { controlOf } from '../classic/controls.js';
import { isLongListView, listView } from '../classic/list-view.js';
import { describeWindow, isEnabledInWindow } from '../classic/read-window.js';
import { edit, singleLineOf } from '../classic/text.js';
import type { Com } from '../native/com.js';
import { outValue, uiautomationcore } from '../native/ffi.js';
import { unless } from '../native/hresult.js';
import { takeIntegers, takeVariant, type Value } from '../native/variant.js';
import { isType, keyOfWindow, type Properties, setProperty, type UiaNode } from '../tree/node.js';
import { isWinForms, noteSubmenu } from '../tree/toolkits/winforms.js';
import { hasStyle, isEnabled, topLevelOf } from '../win32/hwnd.js';
import { type Automation, type CacheRequest, mapElements, type UiaElement } from './automation.js';
import type { ElementStore } from './element-store.js';
import { isOfPattern, isWorthReading, propertiesFor } from './properties.js';
import { scrollingByBars } from './scroll-bars.js';

/** Without this, a property that is not supported reads as its default: "disabled", for IsEnabled. */
const IGNORE_DEFAULT = 1;

/** One read of an app: it turns elements that come with a cache into nodes. None of that leaves this process. */
export class Reading {
  /** The requests for an element alone, and with all inside it. */
  readonly alone: CacheRequest;
  readonly #names: PropertyName[];
  readonly #budget = new TreeBudget();

  constructor(
    readonly automation: Automation,
    readonly store: ElementStore,
    readonly facets: readonly Facet[],
    readonly hidden: boolean,
    /** The app's top-level windows. UI Automation also shows them inside their owners, where they are left out. */
    readonly topLevels: ReadonlySet<number>,
  ) {
    // A cache that cannot hold a subtree cannot hold a relation either.
    this.#names = propertiesFor(facets).filter((name) => automation.cachesSubtrees || name !== 'LabeledBy');
    this.alone = automation.request(this.#names, C.TreeScope_Element);
  }

  get whole(): CacheRequest {
    return this.automation.request(this.#names, C.TreeScope_Subtree);
  }

  /** The element without its children. `place` is its key if it has no runtime id, or one that is `taken`. */
  adopt(element: UiaElement, place: string, taken?: Set<string>): UiaNode {
    this.#budget.spend();
    const properties: Properties = {};
    const failed: PropertyName[] = [];
    for (const name of this.alone.names)
      if (isWorthReading(name, properties)) setProperty(properties, name, this.cached(element, name, failed));
    const hwnd = properties.NativeWindowHandle;
    // Windows calls everything behind a modal dialog disabled, and the engine has a better thing to say of that.
    if (hwnd && properties.IsEnabled === false && !isEnabled(topLevelOf(hwnd)))
      properties.IsEnabled = isEnabledInWindow(hwnd);
    const id = properties.RuntimeId?.join('.');
    const key = hwnd ? keyOfWindow(hwnd) : id && !taken?.has(id) ? id : place;
    const node: UiaNode = { key, properties, children: [], ...(failed.length > 0 && { failed }) };
    taken?.add(key);
    this.store.hold(node.key, element);
    if (hwnd && isType(node, 'Edit') && controlOf(hwnd) === edit) node.singleLine = singleLineOf(hwnd);
    if (!this.automation.cachesSubtrees && isType(node, 'Edit', 'ComboBox', 'Spinner', 'Slider')) {
      setProperty(properties, 'LabeledBy', this.current(element, 'LabeledBy'));
    }
    if (hwnd && isBare(node, hwnd, this.automation)) return this.#withClassic(node, hwnd);
    const mayScroll = hwnd && (isType(node, 'Table', 'DataGrid') || hasStyle(hwnd, C.WS_HSCROLL | C.WS_VSCROLL));
    if (mayScroll && !properties.IsScrollPatternAvailable)
      Object.assign(properties, scrollingByBars(this, element, hwnd));
    return node;
  }

  /** The element and the subtree in its cache. Some providers give two elements one runtime id. */
  adoptTree(element: UiaElement, place: string, taken = new Set<string>(), depth = 0): UiaNode {
    checkTreeDepth(depth);
    const node = this.adopt(element, place, taken);
    // The messages of such a control have already given all that is in it.
    if (node.classic && controlOf(node.classic.hwnd)?.ownsChildren) return node;
    const children = mapElements(element.find('GetCachedChildren'), (child, at) =>
      this.isTopLevel(child) ? [] : [this.adoptTree(child, `${node.key}/${at}`, taken, depth + 1)],
    );
    node.children = [...node.children, ...children.flat()];
    noteSubmenu(node);
    return node;
  }

  /** One call to the app. */
  fetch(element: UiaElement, place: string, { whole }: { whole: boolean }): UiaNode {
    using fresh = element.get('BuildUpdatedCache', (whole ? this.whole : this.alone).com);
    return whole ? this.adoptTree(fresh, place) : this.adopt(fresh, place);
  }

  isTopLevel(element: UiaElement): boolean {
    return this.topLevels.has(Number(this.cached(element, 'NativeWindowHandle')));
  }

  /** Adds the property to `failed` if the app's getter has failed. */
  cached(element: UiaElement, name: PropertyName, failed?: PropertyName[]): Value | undefined {
    const fill = (target: Buffer): void =>
      element.call('GetCachedPropertyValueEx', PROPERTIES[name][0], IGNORE_DEFAULT, target);
    // The cache keeps a provider's failure for the one property, and the rest of the element is still good.
    const read = unless(['denied', 'other'], () => [
      unless(['unsupported', 'invalid', 'gone', 'disabled'], () =>
        takeVariant(fill, (object) => this.#keyOfRelated(object)),
      ),
    ]);
    // A pattern has all of its properties, so an empty one has failed too.
    if (!read || (read[0] === undefined && isOfPattern(name))) failed?.push(name);
    return read?.[0];
  }

  /** One call to the app. */
  current(element: UiaElement, name: PropertyName): Value | undefined {
    const fill = (target: Buffer): void =>
      element.call('GetCurrentPropertyValueEx', PROPERTIES[name][0], IGNORE_DEFAULT, target);
    return unless(['unsupported'], () => takeVariant(fill, (object) => this.#keyOfRelated(object)));
  }

  /** The key of an element that came without a cache. Nothing if it cannot tell, as one that is virtual may not. */
  keyOf(element: UiaElement): string | undefined {
    const own = (): number[] => takeIntegers(outValue((target) => element.call('GetRuntimeId', target)));
    const id = unless(['gone'], () => unless(['unsupported'], own) ?? this.current(element, 'RuntimeId'));
    return Array.isArray(id) && id.length > 0 ? id.join('.') : undefined;
  }

  #keyOfRelated(object: Com<'IUnknown'>): string | undefined {
    if (object.address === this.automation.notSupported.address) return undefined;
    using element = object.as('IUIAutomationElement');
    return element && this.keyOf(element);
  }

  #withClassic(node: UiaNode, hwnd: number): UiaNode {
    const classic = describeWindow(hwnd, this.facets);
    const { Name, AutomationId, FrameworkId, HelpText } = node.properties;
    const own = classic.properties;
    // A bare window's name is its text, which for a field is what it holds.
    const name = own.Name || (controlOf(hwnd) && own.IsValuePatternAvailable === undefined ? Name : '');
    const better = {
      Name: controlOf(hwnd) ? name : Name,
      AutomationId: AutomationId || own.AutomationId,
      FrameworkId: FrameworkId || own.FrameworkId,
      HelpText: own.HelpText || HelpText,
    };
    return { ...classic, properties: { ...node.properties, ...own, ...better } };
  }
}

/** Whether UI Automation has made less of the window than Win32 can. */
function isBare(node: UiaNode, hwnd: number, { cachesSubtrees }: Automation): boolean {
  const { IsValuePatternAvailable, IsRangeValuePatternAvailable } = node.properties;
  // One that cannot even cache has no proxies, and so knows nothing of a pane's scroll bars.
  if (isType(node, 'Pane') && !cachesSubtrees && !uiautomationcore.UiaHasServerSideProvider(hwnd)) return true;
  // WinForms' list view gives no cell by its position, and in virtual mode an item has a new id each time it is read.
  if (isWinForms(node) && controlOf(hwnd) === listView) return isLongListView(hwnd, node.properties.GridColumnCount);
  const lacksPattern =
    (isType(node, 'Edit') && !IsValuePatternAvailable) || (isType(node, 'Slider') && !IsRangeValuePatternAvailable);
  return (isType(node, 'Pane') || lacksPattern) && controlOf(hwnd) !== undefined;
}
