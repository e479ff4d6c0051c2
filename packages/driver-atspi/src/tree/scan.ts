import type { Facet, LiveElement, NativeWindow, ReadRequest, Role, State } from '@paneproof/model';
import { type Accessible, isGone } from '../atspi/accessible.js';
import type { Visibility } from '../atspi/toolkit.js';
import type { XWindow } from '../x11/windows.js';
import { FirstSearch } from './first.js';
import { Gate } from './gate.js';

/** Where an element came from, so that it can be acted on and read again. */
export interface Origin {
  /** The object that actions go to. A window without a tree has none. */
  node: Accessible | undefined;
  /** Set on a table's or list's items, and on their rows. */
  row?: number;
  /** Builds the element anew, in another scan and from that scan's copy of `node`. */
  rebuild(scan: Scan, node: Accessible | undefined): Promise<LiveElement | undefined>;
}

const ORIGIN = Symbol('origin');
type Traceable = LiveElement & { [ORIGIN]?: Origin };

/** It is kept on the element, since a `WeakMap` with thousands of entries slows every collection of garbage. */
export const origins = {
  get: (element: Traceable): Origin | undefined => element[ORIGIN],
  set(element: Traceable, origin: Origin): void {
    element[ORIGIN] = origin;
  },
};

/** An element that the toolkit does not have, such as a table's row. */
export function madeUp(key: string, role: Role, name: string, states: State[], children: LiveElement[]): LiveElement {
  return { key, role, name, nativeRole: '', states, actions: [], children };
}

/** How tables and popups get the elements inside them built. Those may hold tables and popups again. */
export interface Builder {
  element(scan: Scan, node: Accessible, visibility: Visibility, options?: { role?: Role }): Promise<LiveElement>;
  children(scan: Scan, nodes: Accessible[], insideHidden: boolean): Promise<LiveElement[]>;
}

/** One read of an app: what is asked for, and what has been met so far. */
export class Scan {
  readonly facets: readonly Facet[];
  readonly hidden: boolean;
  /** False when only one element is read, without what is inside it. */
  readonly deep: boolean;
  /** The open popup windows, oldest first. */
  readonly popups: XWindow[];
  /** The menus and lists that were found to be drawn in a popup window. */
  readonly lifted = new Map<NativeWindow['id'], LiveElement>();
  /** Whether an object was destroyed under the read, which may so have missed its successor. */
  disturbed = false;
  /** Whether what is inside an ordinary window may be left out. */
  readonly dialogsOnly: boolean;
  readonly brief: boolean;
  /** As it was given. It holds in a table that makes its cells on demand even beside a popup, which never hangs there. */
  readonly hint: ReadRequest['wanted'];
  /** The hint, where it can be followed. */
  readonly wanted: ReadRequest['wanted'];
  /** Set on a scan that stops at the first match. */
  search: FirstSearch | undefined;
  readonly gate = new Gate();
  readonly #request: ReadRequest;
  readonly #seen = new Set<string>();

  constructor(
    request: ReadRequest & { deep?: boolean },
    readonly windows: XWindow[],
    readonly signal: AbortSignal,
    readonly build: Builder,
  ) {
    this.#request = request;
    this.facets = request.facets;
    this.hidden = request.hidden;
    this.deep = request.deep ?? true;
    this.popups = windows.filter(({ info }) => info.kind === 'popup');
    this.hint = request.wanted;
    // The content of a popup may hang anywhere in the tree, and must be found for the popup not to look empty.
    this.wanted = this.popups.length > 0 ? undefined : request.wanted;
    this.brief = request.brief ?? false;
    this.dialogsOnly = this.popups.length === 0 && (request.dialogsOnly ?? false);
  }

  /** Whether every element is read, and not only a few that a hint picks out. */
  get readsAll(): boolean {
    return !this.wanted?.every(({ roles, name }) => roles || name !== undefined);
  }

  /** A scan of one window that stops at the first match, if no other is wanted. */
  upToFirst(): Scan | undefined {
    const { firstOf } = this.#request;
    if (!firstOf || !this.wanted || this.hidden) return undefined;
    const scan = new Scan(this.#request, this.windows, this.signal, this.build);
    scan.search = new FirstSearch(firstOf, this.wanted.at(-1));
    return scan;
  }

  /** Whether an element of one of these roles could matter to the lookup. */
  wants(roles: readonly Role[]): boolean {
    return anyFits(this.wanted, roles);
  }

  /** The same, for the parts of a table that makes them on demand. */
  wantsItems(roles: readonly Role[]): boolean {
    return anyFits(this.hint, roles);
  }

  /** Whether the rows that a large table shows could matter to the lookup. */
  wantsRowsInView(): boolean {
    const searched = this.hint?.filter(({ byPosition }) => !byPosition);
    return anyFits(searched, ['row', 'cell', 'treeitem', 'listitem']);
  }

  /** False for an object that was met before, under another parent or in a cycle, or that the hint rules out. */
  enter(node: Accessible): boolean {
    if (node.outline?.isRuledOut || this.#seen.has(node.key)) return false;
    this.#seen.add(node.key);
    return true;
  }

  /** The answer; or nothing, if its object has gone. */
  tolerate<T>(answer: Promise<T>): Promise<T | undefined> {
    return answer.catch(this.#noteGone);
  }

  readonly #noteGone = (error: unknown): undefined => {
    if (!isGone(error)) throw error;
    this.disturbed = true;
    return undefined;
  };
}

function anyFits(hint: ReadRequest['wanted'], roles: readonly Role[]): boolean {
  return hint?.some((wanted) => !wanted.roles || wanted.roles.some((role) => roles.includes(role))) ?? true;
}
