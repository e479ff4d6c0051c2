import type { Point, Rect } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { Gtk3Accessible } from '../gtk3/index.js';

const NO_SHIFT: Point = { x: 0, y: 0 };

/** LibreOffice's own objects give their place without the menu bar that GTK draws above them. */
export class PlacedAccessible extends Gtk3Accessible {
  override async extents(): Promise<Rect | undefined> {
    const [extents, { x, y }] = await Promise.all([super.extents(), this.#ownShift()]);
    return extents && { ...extents, x: extents.x + x, y: extents.y + y };
  }

  override async childAtPoint(point: Point): Promise<Accessible | undefined> {
    const { x, y } = await this.#ownShift();
    return super.childAtPoint({ x: point.x - x * this.frame.scale, y: point.y - y * this.frame.scale });
  }

  /** GTK's widgets among them are right as they are. */
  async #ownShift(): Promise<Point> {
    const shift = await this.#shift();
    if (shift.x === 0 && shift.y === 0) return shift;
    return (await this.attributes()).toolkit === 'gtk' ? NO_SHIFT : shift;
  }

  /** How far the root of LibreOffice's objects says it is from the widget that it fills. */
  #shift(): Promise<Point> {
    return this.once(PlacedAccessible, async () => {
      const { parent } = this;
      if (!(parent instanceof PlacedAccessible)) return NO_SHIFT;
      if ((await this.role()) !== 'root pane') return parent.#shift();
      const [own, host] = await Promise.all([super.extents(), parent.extents()]);
      return own && host && own.height === host.height ? { x: host.x - own.x, y: host.y - own.y } : NO_SHIFT;
    });
  }
}
