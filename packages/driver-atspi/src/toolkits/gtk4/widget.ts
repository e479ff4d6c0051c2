import { setTimeout as delay } from 'node:timers/promises';
import { abortable, type Point, type Rect } from '@paneproof/model';
import { Accessible } from '../../atspi/accessible.js';
import { type NativeRole, WINDOW_COORDINATES } from '../../atspi/protocol.js';

const POPUP_LAYER = 5;
/** GTK lays widgets out once a frame, at 60 Hz without a compositor. */
const FRAME = 18;

/** A widget as GTK describes it. The rest of this folder works out from these what another toolkit would have said. */
export class Widget extends Accessible {
  /** How to find it again: its path; or in a list that reuses its widgets, `LIST#row/part/part`. */
  route = this.path;

  static beside(other: Accessible, path: string): Widget {
    return new Widget(other.peer, path, undefined, other.signal);
  }

  /** Its visible child widgets, with those that only draw it. */
  parts(): Promise<Widget[]> {
    return this.once('parts', async () =>
      (await this.children()).map(({ path }, at) => {
        const part = Widget.beside(this, path);
        if (this.route !== this.path) part.route = `${this.route}/${at}`;
        return part;
      }),
    );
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
      if (width <= 0 || height <= 0) return width > 0 || height > 0;
      if (await this.#contains({ x: x + (width >> 1), y: y + (height >> 1) })) return true;
      // It may have moved between the two questions.
      const now = Widget.beside(this, this.path);
      const moved = await now.box();
      return (moved.x !== x || moved.y !== y) && now.isMapped();
    });
  }

  async isPopover(): Promise<boolean> {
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

  /** Resolves when the timers that the app has set for this long are due. GTK announces none of them. */
  timersDue(milliseconds: number): Promise<void> {
    return abortable(delay(milliseconds), this.signal);
  }

  /** Resolves when what has changed so far has been laid out. A frame gives way to our calls, but not to two in turn. */
  async nextFrame(): Promise<void> {
    await this.timersDue(FRAME);
    await this.peer.roundTrip(this.signal);
    await this.peer.roundTrip(this.signal);
  }

  async #contains({ x, y }: Point): Promise<boolean> {
    return (await this.ask<boolean>('Component', 'Contains', 'iiu', x, y, WINDOW_COORDINATES)) ?? false;
  }
}
