import { checkTreeDepth, type InputHints, PaneproofError, type Point, type Rect, TreeBudget } from '@paneproof/model';
import type { Request } from '../dbus/connection.js';
import type { XWindow } from '../x11/windows.js';
import type { CachedFacts } from './cache.js';
import type { Peer } from './peer.js';
import {
  INTERFACE_PREFIX,
  type Interface,
  NATIVE_ROLES,
  type NativeRole,
  NULL_PATH,
  PROPERTIES,
  type Reference,
  SCREEN_COORDINATES,
  StateSet,
} from './protocol.js';

/** The object was destroyed while it was being read. */
export class Gone extends PaneproofError {
  constructor() {
    super('STALE_REF', 'the element went away');
  }
}

/** The window that an object is drawn in. */
export interface Frame {
  /** Absent for a window that is not on screen. */
  window: XWindow | undefined;
  /** Physical pixels to one of the toolkit's. */
  scale: number;
}

/** What a bulk read has told about an object. */
export interface Outline {
  path: string;
  name: string;
  childCount: number;
  /** Fewer than `childCount` where the object makes its children on demand. */
  children: Outline[];
  parent?: Outline;
  /** Set where a lookup's hint shows that nothing in it matters. */
  isRuledOut?: boolean;
  /** The further properties that were asked for, as far as the app knows them. */
  details: Details;
  cached?: CachedFacts;
}

export interface Details {
  Description?: string;
  AccessibleId?: string;
  Attributes?: Record<string, string>;
  /** Null for an object without text. */
  'text.CharacterCount'?: number | null;
  'action.NActions'?: number;
}

/** Toolkits give the lowest integer as the position of what they do not draw. */
const FARTHEST = 1 << 24;
const KNOWN_ROLES = NATIVE_ROLES.map((role) => Promise.resolve(role));

/** One AT-SPI object, during one read: each fact is asked for at most once, and only when it is needed. */
export class Accessible {
  /** Set on a window, and on a menu or list that is drawn in a popup window. */
  ownFrame: Frame | undefined;
  outline: Outline | undefined;
  readonly #depth: number;
  /** Shared by all that is reached from one window. */
  readonly #budget: TreeBudget;
  #facts: Map<unknown, Promise<unknown>> | undefined;

  /** The object at this path, as its toolkit's own subclass where there is one. */
  static at(peer: Peer, path: string, parent: Accessible | undefined, signal: AbortSignal): Accessible {
    return new (peer.toolkit.Accessible ?? Accessible)(peer, path, parent, signal);
  }

  constructor(
    readonly peer: Peer,
    readonly path: string,
    readonly parent: Accessible | undefined,
    readonly signal: AbortSignal,
  ) {
    // Every walk makes its objects here, so these two end all of them.
    this.#depth = parent ? parent.#depth + 1 : 0;
    this.#budget = parent ? parent.#budget : new TreeBudget();
    checkTreeDepth(this.#depth);
    this.#budget.spend();
  }

  get key(): string {
    return this.peer.name + this.path;
  }

  get frame(): Frame {
    return this.ownFrame ?? this.parent?.frame ?? { window: undefined, scale: 1 };
  }

  /** Works something out about this object once. */
  once<T>(question: unknown, answer: () => Promise<T>): Promise<T> {
    const known = this.#facts?.get(question);
    if (known) return known as Promise<T>;
    const asked = answer();
    this.#facts ??= new Map();
    this.#facts.set(question, asked);
    return asked;
  }

  /** Frees what has been learnt. It is asked again if it is needed. */
  forget(): void {
    this.#facts = undefined;
  }

  /** A method's first result; nothing if the app refuses. */
  ask<T>(on: Interface, member: string, signature?: string, ...body: unknown[]): Promise<T | undefined> {
    return this.askAll(on, member, signature, ...body).then(firstValue<T>);
  }

  askAll(on: Interface, member: string, signature?: string, ...body: unknown[]): Promise<unknown[] | undefined> {
    return this.call(this.#request(INTERFACE_PREFIX + on, member, signature, body));
  }

  /** One property. They are never asked for all at once: that crashes Qt apps. */
  property<T>(on: Interface, name: string): Promise<T | undefined> {
    return this.once(name, () =>
      this.call(this.#request(PROPERTIES, 'Get', 'ss', [INTERFACE_PREFIX + on, name])).then(firstValue<T>),
    );
  }

  /** Calls a method that makes the app do something. False if it refuses. */
  command(on: Interface, member: string, signature?: string, ...body: unknown[]): Promise<boolean> {
    return this.send(this.#request(INTERFACE_PREFIX + on, member, signature, body));
  }

  setCurrentValue(value: number): Promise<boolean> {
    return this.send(
      this.#request(PROPERTIES, 'Set', 'ssv', [`${INTERFACE_PREFIX}Value`, 'CurrentValue', ['d', value]]),
    );
  }

  role(): Promise<NativeRole> {
    const cached = this.outline?.cached;
    return (
      (cached && KNOWN_ROLES[cached.role]) ??
      this.once('role', async () => NATIVE_ROLES[present(await this.ask<number>('Accessible', 'GetRole'))] ?? 'unknown')
    );
  }

  states(): Promise<StateSet> {
    return this.once('states', async () => {
      const states = new StateSet(
        this.outline?.cached?.states ?? present(await this.ask<number[]>('Accessible', 'GetState')),
      );
      if (states.has('defunct')) throw new Gone();
      return states;
    });
  }

  async name(): Promise<string> {
    return this.outline?.name ?? (await this.property<string>('Accessible', 'Name')) ?? '';
  }

  async childCount(): Promise<number> {
    return this.outline?.childCount ?? (await this.property<number>('Accessible', 'ChildCount')) ?? 0;
  }

  async description(): Promise<string | undefined> {
    return this.outline?.details.Description ?? this.property<string>('Accessible', 'Description');
  }

  async id(): Promise<string | undefined> {
    return this.outline?.details.AccessibleId ?? this.property<string>('Accessible', 'AccessibleId');
  }

  async attributes(): Promise<Record<string, string>> {
    return (
      this.outline?.details.Attributes ?? (await this.ask<Record<string, string>>('Accessible', 'GetAttributes')) ?? {}
    );
  }

  /** Nothing for an object without text, or one that has gone. */
  async textLength(): Promise<number | undefined> {
    const known = this.outline?.details['text.CharacterCount'];
    if (known !== undefined) return known ?? undefined;
    return (await this.implements('Text')) ? this.property<number>('Text', 'CharacterCount') : undefined;
  }

  /** Never for an object that manages its descendants, unless they are known to be few: a sheet has billions. */
  children(): Promise<Accessible[]> {
    return this.once('children', async () => {
      const { outline } = this;
      if (outline && outline.children.length === outline.childCount) {
        return outline.children.map((child) => {
          const node = Accessible.at(this.peer, child.path, this, this.signal);
          node.outline = child;
          return node;
        });
      }
      if ((await this.#facts?.get('ChildCount')) === 0) return [];
      const references = present(await this.ask<Reference[]>('Accessible', 'GetChildren'));
      if (references.some(([owner]) => owner !== this.peer.name))
        return (await Promise.all(references.map((each) => this.childInAnyProcess(each)))).flatMap(
          (each) => each ?? [],
        );
      return references.flatMap((reference) => (!this.#isWithin(reference.join('')) && this.childAt(reference)) || []);
    });
  }

  /** As `childAt`, and follows a tree that another process serves. */
  async childInAnyProcess(reference: Reference | undefined): Promise<Accessible | undefined> {
    const [owner, path] = reference ?? [];
    if (!owner || !path || path === NULL_PATH) return undefined;
    const peer = owner === this.peer.name ? this.peer : await this.peer.guest([owner, path], this.signal);
    return this.#isWithin(peer.name + path) ? undefined : Accessible.at(peer, path, this, this.signal);
  }

  /** As the toolkit's `inputHints`, where role and states do not tell. */
  inputHints?(): Promise<InputHints | undefined>;

  /** Whether it shows its name above its children, none of which holds that text. Only a subclass knows. */
  hasTitle?(): Promise<boolean>;

  /** Why the object may show text that is in none of its children. Only a subclass knows of a reason. */
  whyTextIsOmitted?(): Promise<string | undefined>;

  /** Why the object may hold more than its children show. Only a subclass knows of a reason. */
  whyIncomplete?(): Promise<string | undefined>;

  /** Whether this is the object with that key, or lies inside it. Listed as a child, that would close a cycle. */
  #isWithin(key: string): boolean {
    for (let node: Accessible | undefined = this; node; node = node.parent) if (node.key === key) return true;
    return false;
  }

  /** The object that a reply names, as a child of this one. */
  childAt(reference: Reference | undefined): Accessible | undefined {
    const [owner, path] = reference ?? [];
    return path && path !== NULL_PATH && owner === this.peer.name
      ? Accessible.at(this.peer, path, this, this.signal)
      : undefined;
  }

  /** GTK prints warnings, or aborts, when an interface is used that the object lacks. */
  async implements(name: Interface): Promise<boolean> {
    const names =
      this.outline?.cached?.interfaces ??
      (await this.once('interfaces', () => this.ask<string[]>('Accessible', 'GetInterfaces')));
    return names?.includes(INTERFACE_PREFIX + name) ?? false;
  }

  async related(...types: number[]): Promise<Accessible[]> {
    const relations = await this.once('relations', () =>
      this.ask<[number, Reference[]][]>('Accessible', 'GetRelationSet'),
    );
    return (relations ?? []).flatMap(([type, targets]) =>
      types.includes(type) ? targets.flatMap((target) => this.childAt(target) ?? []) : [],
    );
  }

  /** In the toolkit's own pixels; nothing if it does not know. */
  extents(): Promise<Rect | undefined> {
    return this.once('extents', async () => {
      const [x = 0, y = 0, width = 0, height = 0] =
        (await this.ask<number[]>('Component', 'GetExtents', 'u', SCREEN_COORDINATES)) ?? [];
      return Math.abs(x) < FARTHEST && Math.abs(y) < FARTHEST && width >= 0 && height >= 0 && width + height > 0
        ? { x, y, width, height }
        : undefined;
    });
  }

  /** In physical pixels. */
  async bounds(): Promise<Rect | undefined> {
    const extents = await this.extents();
    const scaled = (value: number): number => Math.round(value * this.frame.scale);
    return (
      extents && {
        x: scaled(extents.x),
        y: scaled(extents.y),
        width: scaled(extents.width),
        height: scaled(extents.height),
      }
    );
  }

  async childAtPoint({ x, y }: Point): Promise<Accessible | undefined> {
    const [ownX, ownY] = [x, y].map((value) => Math.round(value / this.frame.scale));
    const child = this.childAt(
      await this.ask<Reference>('Component', 'GetAccessibleAtPoint', 'iiu', ownX, ownY, SCREEN_COORDINATES),
    );
    return child?.path === this.path ? undefined : child;
  }

  /** Where the object stands in the container that made it on demand. Without the Table interface that has one column. */
  async positionIn(container: Accessible): Promise<{ row: number; column: number } | undefined> {
    const index = await this.ask<number>('Accessible', 'GetIndexInParent');
    if (index === undefined || index < 0) return undefined;
    if (!(await container.implements('Table'))) return { row: index, column: 0 };
    const [row = -1, column = 0] = await Promise.all(
      ['GetRowAtIndex', 'GetColumnAtIndex'].map((member) => container.ask<number>('Table', member, 'i', index)),
    );
    return row >= 0 ? { row, column: Math.max(0, column) } : undefined;
  }

  /** The same object and ancestors with nothing known about them, for a later read. */
  renew(signal = this.signal, frameOf = (frame: Frame): Frame => frame): Accessible {
    const fresh = Accessible.at(this.peer, this.path, this.parent?.renew(signal, frameOf), signal);
    fresh.ownFrame = this.ownFrame && frameOf(this.ownFrame);
    return fresh;
  }

  /** Every question goes through here. */
  protected call(request: Request): Promise<unknown[] | undefined> {
    return this.peer.call(request, this.signal);
  }

  /** Every command goes through here. */
  protected send(request: Request): Promise<boolean> {
    return this.peer.command(request, this.signal);
  }

  #request(on: string, member: string, signature: string | undefined, body: unknown[]): Request {
    return { path: this.path, interface: on, member, ...(signature && { signature, body }) };
  }
}

function firstValue<T>(values: unknown[] | undefined): T | undefined {
  return values?.[0] as T | undefined;
}

function present<T>(answer: T | undefined): T {
  if (answer === undefined) throw new Gone();
  return answer;
}

/** Nothing in place of the answer, if the object has gone. */
export function unlessGone<T>(answer: Promise<T>): Promise<T | undefined> {
  return answer.catch((error: unknown) => (isGone(error) ? undefined : Promise.reject(error)));
}

/** `instanceof` would take any `PaneproofError`, since that goes by a brand. */
export function isGone(error: unknown): boolean {
  return error instanceof Error && error.constructor === Gone;
}
