import {
  ALL_FACETS,
  type Command,
  type Cover,
  type Facet,
  flatten,
  hasState,
  type LiveElement,
  type NativeWindow,
  PaneproofError,
  type Point,
  type ReadRequest,
  rowsOf,
  type TreeView,
} from '@paneproof/model';
import { childWindowAt } from '../classic/hit-test.js';
import { describeWindow, markIncomplete, readThroughWin32 } from '../classic/read-window.js';
import { unless } from '../native/hresult.js';
import { placeOnce } from '../tree/assemble.js';
import { isType, keyOfWindow, type UiaNode } from '../tree/node.js';
import { isChildWindow, roleOf } from '../tree/roles.js';
import { toTopLevel } from '../tree/to-element.js';
import { isUpDown } from '../tree/toolkits/win32.js';
import { isWinForms } from '../tree/toolkits/winforms.js';
import { scrolls } from '../tree/visibility.js';
import { isEnabled } from '../win32/hwnd.js';
import { isModal } from '../win32/window-list.js';
import { outcomeOf } from './action.js';
import type { Automation } from './automation.js';
import { withItemsEnabled } from './behind-modal.js';
import { Blockage } from './blockage.js';
import { ElementStore } from './element-store.js';
import { maximize } from './patterns.js';
import { perform } from './perform.js';
import { readAgain, readCell, readRows, readWindow } from './read-node.js';
import { Reading } from './reading.js';
import { selectedRows } from './selection.js';
import { withTrueFocus } from './toolkits/winforms.js';

/** An element from an earlier read, and the app's windows as they are now. */
export interface Reference {
  key: string;
  /** For an element that the mapping made up, those that it stands around. */
  inner: string[];
  windows: NativeWindow[];
}

/** Roles and names depend on the nearest siblings, but not on all of thousands. */
const NEIGHBOURS = 20;

/** The host's side of one app. */
export class AppSession {
  readonly #automation: Automation;
  readonly #store = new ElementStore();
  readonly #blockage = new Blockage();

  constructor(automation: Automation) {
    this.#automation = automation;
  }

  read(windows: NativeWindow[], { facets, hidden, view }: ReadRequest): LiveElement[] {
    const reading = this.#reading(windows, facets, hidden);
    const trees = windows.map((window) => ({ window, node: this.#readWindow(reading, window) }));
    placeOnce(trees);
    for (const { node } of trees) this.#store.remember(node, undefined);
    const elements = trees.map(({ node, window }) => this.#toElement(node, window, windows, view));
    return hidden ? elements : elements.map(withoutHidden);
  }

  reread(reference: Reference, facets: readonly Facet[], deep: boolean): LiveElement | undefined {
    const reading = this.#reading(reference.windows, facets);
    const fresh = this.#nodesOf(reference).map((node) => this.#again(reading, node, deep));
    const nodes = fresh.filter((node) => node !== undefined);
    const element = nodes.length < fresh.length ? undefined : this.#inPlace(reading, reference, nodes);
    return element && !hasState(element, 'hidden') ? withoutHidden(element) : element;
  }

  readRows(reference: Reference, start: number, count: number, facets: readonly Facet[]): LiveElement[] {
    return this.#readPart(reference, facets, (reading, container) => readRows(reading, container, start, count));
  }

  readCell(reference: Reference, row: number, column: number): LiveElement | undefined {
    const rows = this.#readPart(reference, ALL_FACETS, (reading, table) => readCell(reading, table, row, column));
    return rows[0]?.children.find((cell) => cell.role === 'cell' && cell.column === column);
  }

  selectedRows(reference: Reference, most: number): number[] | undefined {
    const [container] = this.#nodesOf(reference);
    if (!container || (this.#blockage.isActive && !container.classic)) return undefined;
    return selectedRows(this.#reading(reference.windows, []), container, most);
  }

  #readPart(
    reference: Reference,
    facets: readonly Facet[],
    read: (reading: Reading, container: UiaNode) => UiaNode[],
  ): LiveElement[] {
    const reading = this.#reading(reference.windows, facets);
    const [container] = this.#nodesOf(reference);
    if (!container || (this.#blockage.isActive && !container.classic)) throw stale();
    const rows = read(reading, container);
    for (const row of rows) this.#store.remember(row, container.key);
    const element = this.#inPlace(reading, reference, [{ ...container, children: rows, partial: {} }], {
      remember: false,
    });
    if (!element) throw stale();
    return rowsOf(element);
  }

  coveredBy(reference: Reference, point: Point): Cover | undefined {
    const reading = this.#reading(reference.windows, []);
    const nodes = this.#nodesOf(reference);
    const lineage = [...nodes, ...this.#store.ancestors(nodes[0]?.key ?? '')];
    const related = new Set([...lineage, ...nodes.flatMap(flatten)].map(({ key }) => key));
    const windows = lineage.flatMap(
      ({ properties, classic }) => classic?.hwnd ?? (properties.NativeWindowHandle || []),
    );
    const [own, top] = [windows[0], windows.at(-1)];
    if (own === undefined || top === undefined) return undefined;

    // A control's own child windows are its parts, and a windowless element may be drawn by any window inside its own.
    const hwnd = childWindowAt(top, point);
    const isWindowless = !nodes[0]?.classic && !nodes[0]?.properties.NativeWindowHandle;
    let hit = this.#store.node(keyOfWindow(hwnd));
    if (isWindowless && !this.#blockage.isActive) {
      using element = unless(['unsupported', 'denied'], () =>
        this.#automation.com.find('ElementFromPointBuildCache', point, reading.alone.com),
      );
      const found = element && reading.adopt(element, '');
      // What the read did not see, such as a row that has scrolled in since, tells nothing.
      hit = found && this.#store.node(found.key);
    }
    if (!hit || related.has(hit.key) || isUpDown(hit)) return undefined;
    const above = [hit, ...this.#store.ancestors(hit.key)];
    // Without real input, another of the app's windows may lie over the element's.
    if (above.at(-1)?.key !== lineage.at(-1)?.key) return undefined;
    const sibling = above.find((node) => !related.has(node.key) && isChildWindow(node, roleOf(node)));
    if (sibling) return { role: 'group', name: sibling.properties.Name ?? '', isChildWindow: true };
    const cover = above.find((node) => related.has(node.key) || !isType(node, 'Text', 'Image'));
    const named = cover && !related.has(cover.key) ? cover : hit;
    return { role: roleOf(named), name: named.properties.Name ?? '' };
  }

  perform(reference: Reference, command: Command): Promise<boolean> {
    const [node] = this.#nodesOf(reference);
    if (!node) throw stale();
    return perform(this.#reading(reference.windows, []), this.#blockage, node, command);
  }

  /** Through the Window pattern, which unlike ShowWindow can be told not to activate. False if there is none. */
  maximize(hwnd: number): Promise<boolean> {
    using element = this.#automation.com.find('ElementFromHandle', hwnd);
    return outcomeOf(element !== undefined && maximize(element), 'maximize');
  }

  /** Lets go of every element. */
  release(): void {
    this.#store.clear();
  }

  #reading(windows: readonly NativeWindow[], facets: readonly Facet[], hidden = false): Reading {
    const read: readonly Facet[] = facets.includes('values') ? [...facets, 'text', 'bounds'] : facets;
    return new Reading(this.#automation, this.#store, read, hidden, new Set(windows.map(({ id }) => id)));
  }

  #readWindow(reading: Reading, { id, state }: NativeWindow): UiaNode {
    if (state === 'minimized' && !reading.hidden) return describeWindow(id, reading.facets);
    if (!this.#blockage.isActive) return readWindow(reading, id);
    const node = readThroughWin32(id, reading.facets, reading.hidden);
    markIncomplete(node);
    return node;
  }

  #again(reading: Reading, node: UiaNode, deep: boolean): UiaNode | undefined {
    if (!this.#blockage.isActive) return readAgain(reading, node, { deep });
    const hwnd = node.properties.NativeWindowHandle;
    const classic = node.classic ?? (hwnd ? { hwnd } : undefined);
    const fresh = classic && readAgain(reading, { ...node, classic }, { deep });
    if (fresh) markIncomplete(fresh);
    return fresh;
  }

  #nodesOf({ key, inner }: Reference): UiaNode[] {
    const nodes = (this.#store.node(key) ? [key] : inner).flatMap((each) => this.#store.node(each) ?? []);
    // This host has taken the place of the one that read it.
    if (nodes.length === 0) throw stale();
    return nodes;
  }

  /** Maps nodes that were read on their own, with as much around them as their roles and states depend on. */
  #inPlace(
    reading: Reading,
    { key, windows }: Reference,
    nodes: UiaNode[],
    { remember = true } = {},
  ): LiveElement | undefined {
    const ancestors = this.#store.ancestors(nodes[0]?.key ?? '');
    if (remember) for (const node of nodes) this.#store.remember(node, ancestors[0]?.key);
    let branch = nodes;
    for (const [height, old] of ancestors.entries()) {
      const matters =
        (scrolls(old) && reading.facets.includes('bounds')) || (height === 0 && isType(old, 'ListItem', 'DataItem'));
      const properties = matters ? this.#again(reading, { ...old, children: [] }, false)?.properties : old.properties;
      if (!properties) return undefined;
      const children = height === 0 ? this.#amongSiblings(reading, branch, old.children) : branch;
      branch = [{ ...old, properties, children }];
    }
    const [root] = branch;
    const window = windows.find(({ id }) => keyOfWindow(id) === root?.key);
    const elements = root && window ? flatten(this.#toElement(root, window, windows)) : [];
    const found = elements.find((element) => element.key === key);
    if (found || this.#store.node(key)) return found;
    // The engine makes up a row for a cell that it has read alone.
    const around = elements.find(({ children }) => children.some((child) => child.key === nodes[0]?.key));
    return around && { ...around, key };
  }

  #amongSiblings(reading: Reading, nodes: UiaNode[], siblings: readonly UiaNode[]): UiaNode[] {
    const at = siblings.findIndex(({ key }) => key === nodes[0]?.key);
    if (at < 0 || nodes.length > 1) return nodes;
    const shallow = (node: UiaNode): UiaNode => ({ ...node, children: [] });
    const after = siblings.slice(at + 1, at + 1 + NEIGHBOURS).map(shallow);
    if (after[0] && isUpDown(after[0])) after[0] = this.#again(reading, after[0], false) ?? after[0];
    return [...siblings.slice(Math.max(0, at - NEIGHBOURS), at).map(shallow), ...nodes, ...after];
  }

  #toElement(node: UiaNode, window: NativeWindow, windows: readonly NativeWindow[], view?: TreeView): LiveElement {
    const corrected = isWinForms(node) ? withTrueFocus(node) : node;
    const element = toTopLevel(isEnabled(window.id) ? corrected : withItemsEnabled(corrected), window, {
      view,
      nameOf: (key) => this.#store.node(key)?.properties.Name,
    });
    const older = windows.slice(0, windows.indexOf(window)).map(({ id }) => id);
    if (window.kind === 'dialog' && isModal(window.id, older) && !hasState(element, 'modal'))
      element.states.push('modal');
    return element;
  }
}

function stale(): PaneproofError {
  return new PaneproofError('STALE_REF', 'the element is no longer known');
}

function withoutHidden(element: LiveElement): LiveElement {
  return { ...element, children: element.children.filter((child) => !hasState(child, 'hidden')).map(withoutHidden) };
}
