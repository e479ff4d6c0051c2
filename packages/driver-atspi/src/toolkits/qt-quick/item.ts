/** A scene's items as Qt reports them, before anything is corrected. */
import type { Point, Rect } from '@paneproof/model';
import { Accessible, unlessGone } from '../../atspi/accessible.js';
import type { NativeRole, StateSet } from '../../atspi/protocol.js';

/** Items are placed on fractions of a pixel, and Qt rounds each edge by itself. */
export const ROUNDING = 2;

/** Qt lists only the items that have a role, each under its nearest ancestor that has one. */
export class Item {
  private constructor(
    /** It answers without corrections, and each of its facts is asked once in a read. */
    readonly node: Accessible,
    readonly parent: Item | undefined,
    readonly role: NativeRole,
    /** From the places that Qt gives to those on screen. */
    readonly shift: Point,
    /** Set on the root, whose place is that of what shows the scene. */
    private readonly host?: Accessible,
  ) {}

  /** `host` shows the scene, and `lister` lists its items. Their places are relative to `offscreen`, if that is given. */
  static async root(host: Accessible, lister: Accessible, offscreen?: Accessible): Promise<Item> {
    const [shown, given] = offscreen ? await Promise.all([host.extents(), offscreen.extents()]) : [];
    const shift = shown && given ? { x: shown.x - given.x, y: shown.y - given.y } : { x: 0, y: 0 };
    return new Item(lister, undefined, 'frame', shift, host);
  }

  get path(): string {
    return this.node.path;
  }

  get scene(): Item {
    return this.parent?.scene ?? this;
  }

  states(): Promise<StateSet> {
    return this.node.states();
  }

  /** Nothing for an item that is hidden. */
  async box(): Promise<Rect | undefined> {
    if (this.host) return this.host.extents();
    const box = await this.node.extents();
    return box && { ...box, x: box.x + this.shift.x, y: box.y + this.shift.y };
  }

  children(): Promise<Item[]> {
    return this.node.once(Item, async () => {
      const { peer, signal } = this.node;
      const made = (await this.node.children()).map(async ({ path }) => {
        const node = new Accessible(peer, path, this.node, signal);
        return new Item(node, this, await node.role(), this.shift);
      });
      // A list destroys items all the time while it scrolls.
      return (await Promise.all(made.map(unlessGone))).filter((item) => item !== undefined);
    });
  }

  async descendants(): Promise<Item[]> {
    const below = (await this.children()).map(async (child) => [
      child,
      ...((await unlessGone(child.descendants())) ?? []),
    ]);
    return (await Promise.all(below)).flat();
  }
}

export interface Placed {
  item: Item;
  box: Rect;
}

/** Those of the items that are not hidden. */
export async function placed(items: readonly Item[]): Promise<Placed[]> {
  const boxes = await Promise.all(items.map((item) => item.box()));
  return items.flatMap((item, at) => {
    const box = boxes[at];
    return box && box.width > 0 && box.height > 0 ? [{ item, box }] : [];
  });
}

export const bottomOf = ({ y, height }: Rect): number => y + height;
export const rightOf = ({ x, width }: Rect): number => x + width;
export const isNear = (a: number, b: number, by = ROUNDING): boolean => Math.abs(a - b) <= by;
