import type { Point, Rect } from '@paneproof/model';
import { Accessible } from '../../atspi/accessible.js';
import { type NativeRole, WINDOW_COORDINATES } from '../../atspi/protocol.js';
import { type Described, listChildren } from './cache.js';
import { isRecent } from './version.js';

const POPUP_LAYER = 5;
const POPOVER_ROLES = new Set<NativeRole>(['filler', 'menu', 'dialog']);

/** A widget as GTK describes it. The rest of this folder works out from these what another toolkit would have said. */
export class Widget extends Accessible {
  /** Set on a row of a list that reuses its widgets, which may be after its parts have been listed. */
  rowRoute: string | undefined;
  #place: { holder: Widget; at: number } | undefined;
  declare outline: Described | undefined;
  #all: ReadonlyMap<string, Described> | undefined;

  /** With nothing known about it. */
  static beside(other: Accessible, path: string): Widget {
    return new Widget(other.peer, path, undefined, other.signal);
  }

  /** How to find it again: its path; or in a list that reuses its widgets, `LIST#row/part/part`. */
  get route(): string {
    if (this.rowRoute || !this.#place) return this.rowRoute ?? this.path;
    const { holder, at } = this.#place;
    const outer = holder.route;
    return outer === holder.path ? this.path : `${outer}/${at}`;
  }

  /** Takes what it is, and what is inside it, from a bulk read. */
  describedBy(all: ReadonlyMap<string, Described> | undefined): this {
    this.#all = all;
    this.outline = all?.get(this.path);
    return this;
  }

  /** Its visible child widgets, with those that only draw it. */
  parts(): Promise<Widget[]> {
    return this.once('parts', async () => {
      const paths = this.outline?.parts ?? (await listChildren(this));
      return paths.map((path, at) => {
        const part = Widget.beside(this, path).describedBy(this.#all);
        part.#place = { holder: this, at };
        return part;
      });
    });
  }

  /** The first part that has this role. */
  async part(role: NativeRole): Promise<Widget | undefined> {
    const parts = await this.parts();
    return parts[(await Promise.all(parts.map((part) => part.role()))).indexOf(role)];
  }

  /** The area inside its padding, from the corner of its window. Empty if it has never been laid out. */
  box(): Promise<Rect> {
    return this.once('box', async () => {
      const [x = 0, y = 0, width = 0, height = 0] =
        (await this.ask<number[]>('Component', 'GetExtents', 'u', WINDOW_COORDINATES)) ?? [];
      return { x, y, width, height };
    });
  }

  /**
   * Whether it is drawn, or would be if it were scrolled to. Another page of a stack keeps its states and its last
   * place, but no point is inside it any more.
   */
  isMapped(): Promise<boolean> {
    return this.once('mapped', async () => {
      const { x, y, width, height } = await this.box();
      // Of a stack's other pages only an empty shell is listed, whose size is whatever was in memory.
      if (isRecent(this.peer) && (await this.role()) === 'panel' && (await this.parts()).length === 0) return false;
      if (width <= 0 || height <= 0 || isRecent(this.peer)) return width > 0 || height > 0;
      if (await this.#contains({ x: x + (width >> 1), y: y + (height >> 1) })) return true;
      // It may have moved between the two questions.
      const now = Widget.beside(this, this.path);
      const moved = await now.box();
      return (moved.x !== x || moved.y !== y) && now.isMapped();
    });
  }

  async isPopover(): Promise<boolean> {
    const role = await this.role();
    if (!POPOVER_ROLES.has(role) && !(role === 'panel' && isRecent(this.peer))) return false;
    return (await this.once('layer', () => this.ask<number>('Component', 'GetLayer'))) === POPUP_LAYER;
  }

  /** Its own actions, or else the `GAction`s that it holds. */
  actionNames(): Promise<string[]> {
    return this.once('action names', async () => {
      const count = (await this.implements('Action')) ? await this.property<number>('Action', 'NActions') : 0;
      const names = Array.from({ length: count ?? 0 }, (_, at) => this.ask<string>('Action', 'GetName', 'i', at));
      return (await Promise.all(names)).map((name) => name ?? '');
    });
  }

  async #contains({ x, y }: Point): Promise<boolean> {
    return (await this.ask<boolean>('Component', 'Contains', 'iiu', x, y, WINDOW_COORDINATES)) ?? false;
  }
}
