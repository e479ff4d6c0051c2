import {
  type Facet,
  foldText,
  type LiveElement,
  type NativeWindow,
  type ReadRequest,
  type Role,
  type State,
} from '@paneproof/model';
import { type Accessible, isGone, type Outline } from '../atspi/accessible.js';
import type { XWindow } from '../x11/windows.js';
import { isLabelRole, NAMED_BY_CONTENT } from './names.js';
import { possibleRoles } from './roles.js';

/** Where an element came from, so that it can be acted on and read again. */
export interface Origin {
  /** The object that actions go to. A window without a tree has none. */
  node: Accessible | undefined;
  /** Set on a table's or list's items, and on their rows. */
  item?: { container: Accessible; row: number };
  /** Builds the element anew, in another scan and from that scan's copy of `node`. */
  rebuild(scan: Scan, node: Accessible | undefined): Promise<LiveElement | undefined>;
}

export const origins = new WeakMap<LiveElement, Origin>();

/** An element that the toolkit does not have, such as a table's row. */
export function madeUp(key: string, role: Role, name: string, states: State[], children: LiveElement[]): LiveElement {
  return { key, role, name, nativeRole: '', states, actions: [], children };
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
  readonly #wanted: ReadRequest['wanted'];
  readonly #seen = new Set<string>();
  readonly #skipped = new Set<Outline>();

  constructor(
    request: ReadRequest & { deep?: boolean },
    readonly windows: XWindow[],
    readonly signal: AbortSignal,
  ) {
    this.facets = request.facets;
    this.hidden = request.hidden;
    this.deep = request.deep ?? true;
    this.popups = windows.filter(({ info }) => info.kind === 'popup');
    this.hint = request.wanted;
    // The content of a popup may hang anywhere in the tree, and must be found for the popup not to look empty.
    this.#wanted = this.popups.length > 0 ? undefined : request.wanted;
    this.brief = request.brief ?? false;
    this.dialogsOnly = this.popups.length === 0 && (request.dialogsOnly ?? false);
  }

  /** Whether every element is read, and not only a few that a hint picks out. */
  get readsAll(): boolean {
    return !this.#wanted?.every(({ roles, name }) => roles || name !== undefined);
  }

  /** Whether an element of one of these roles could matter to the lookup. */
  wants(roles: readonly Role[]): boolean {
    return anyFits(this.#wanted, roles);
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
    if (this.#seen.has(node.key) || (node.outline && this.#skipped.has(node.outline))) return false;
    this.#seen.add(node.key);
    return true;
  }

  /** The answer; or nothing, if its object has gone. */
  async tolerate<T>(answer: Promise<T>): Promise<T | undefined> {
    try {
      return await answer;
    } catch (error) {
      if (!isGone(error)) throw error;
      this.disturbed = true;
      return undefined;
    }
  }

  /** Rules out the branches of a window's outline that cannot hold a wanted element, asking for few roles on the way. */
  async prune(window: Accessible): Promise<void> {
    const wanted = this.#wanted;
    if (!wanted || !window.outline) return;
    const all: Accessible[] = [];
    const collect = async (node: Accessible): Promise<void> => {
      if (isUnlisted(node.outline)) return;
      const children = await node.children();
      for (const child of children) all.push(child);
      await Promise.all(children.filter(({ outline }) => outline?.childCount).map(collect));
    };
    await collect(window);

    const rolesOf = async (node: Accessible): Promise<Role[]> =>
      possibleRoles((await this.tolerate(node.role())) ?? 'invalid');
    const candidates = new Set<Outline | undefined>();
    for (const { roles, name } of wanted) {
      const named = all.filter(({ outline }) => name === undefined || foldText(outline?.name ?? '').includes(name));
      const fits = (some: Iterable<Role>): boolean => !roles || [...some].some((role) => roles.includes(role));
      // An element can also take its name from a label, or from the text inside it.
      const byLabel = name !== undefined && (await Promise.all(named.map(rolesOf))).some(isLabelRole);
      const nameless = byLabel || fits(NAMED_BY_CONTENT) ? all.filter(({ outline }) => !outline?.name.trim()) : [];
      // A combo box gives its choice for its name.
      const combos = byLabel && fits(['combobox']) ? all.filter(({ outline }) => outline?.childCount) : [];
      const doubtful = [...new Set([...named, ...nameless, ...combos])];
      const found = await Promise.all(doubtful.map(rolesOf));
      for (const [at, node] of doubtful.entries()) if (fits(found[at] ?? [])) candidates.add(node.outline);
    }

    const keep = (outline: Outline): boolean => {
      const kept = outline.children.map(keep).includes(true) || candidates.has(outline) || isUnlisted(outline);
      if (!kept) this.#skipped.add(outline);
      return kept;
    };
    window.outline.children.forEach(keep);
  }
}

function anyFits(hint: ReadRequest['wanted'], roles: readonly Role[]): boolean {
  return hint?.some((wanted) => !wanted.roles || wanted.roles.some((role) => roles.includes(role))) ?? true;
}

function isUnlisted(outline: Outline | undefined): boolean {
  return outline !== undefined && outline.children.length < outline.childCount;
}
