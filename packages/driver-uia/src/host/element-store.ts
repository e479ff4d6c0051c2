import { checkTreeDepth, PaneproofError } from '@paneproof/model';
import type { UiaNode } from '../tree/node.js';
import type { UiaElement } from './automation.js';

/** What has been read of one app since its last call ended, by key: the COM elements, and where each node stood. */
export class ElementStore {
  readonly #elements = new Map<string, UiaElement>();
  readonly #places = new Map<string, { node: UiaNode; parent: string | undefined }>();
  /** For a container that can only be read in order: the index of the row that is held as its cursor. */
  readonly cursors = new Map<string, number>();

  /** Keeps a reference of its own, in place of an earlier one. */
  hold(key: string, element: UiaElement): void {
    const earlier = this.#elements.get(key);
    this.#elements.set(key, element.copy());
    earlier?.[Symbol.dispose]();
  }

  /** A reference for the caller to dispose of. Nothing for a node that was read without UI Automation. */
  element(key: string): UiaElement | undefined {
    return this.#elements.get(key)?.copy();
  }

  /** As `element`, for a node that came from UI Automation. */
  require(key: string): UiaElement {
    const element = this.element(key);
    if (!element) throw new PaneproofError('STALE_REF', 'the element is no longer known');
    return element;
  }

  /** Items that were read by messages are held to the limit here. */
  remember(node: UiaNode, parent: string | undefined, depth = 0): void {
    checkTreeDepth(depth);
    this.#places.set(node.key, { node, parent });
    for (const child of node.children) this.remember(child, node.key, depth + 1);
  }

  node(key: string): UiaNode | undefined {
    return this.#places.get(key)?.node;
  }

  /** From the parent up to the top-level window. */
  ancestors(key: string): UiaNode[] {
    const above = new Map<string, UiaNode>();
    // Where a provider gives an element its ancestor's id, the parents run in a circle.
    for (let up = this.#places.get(key)?.parent; up !== undefined && up !== key && !above.has(up); ) {
      const place = this.#places.get(up);
      if (!place) break;
      above.set(up, place.node);
      up = place.parent;
    }
    return [...above.values()];
  }

  clear(): void {
    for (const element of this.#elements.values()) element[Symbol.dispose]();
    this.#elements.clear();
    this.#places.clear();
    this.cursors.clear();
  }
}
