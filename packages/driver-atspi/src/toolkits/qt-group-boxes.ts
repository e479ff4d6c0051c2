/** Qt calls a QGroupBox a panel, or a check box if it can be checked. */
import type { InputHints } from '@paneproof/model';
import { Accessible } from '../atspi/accessible.js';
import { type NativeRole, RELATION } from '../atspi/protocol.js';

const GROUP_BOXES = new Set<NativeRole>(['panel', 'check box']);
/** From a group box's corner to a point on its check box, in Qt's own styles. */
const GROUP_BOX_INSET = 9;

export class MaybeGroupBox extends Accessible {
  /** A group box is tied to each widget in it, and none of those is its label. */
  override async related(...types: number[]): Promise<Accessible[]> {
    const all = await super.related(...types);
    const inside = all.length > 0 && GROUP_BOXES.has(await this.role()) ? await this.children() : [];
    return all.filter(({ path }) => !inside.some((child) => child.path === path));
  }

  /** Only a group box with a title is tied to its widgets. Qt 5 has the relation the wrong way round. */
  override async hasTitle(): Promise<boolean> {
    if (!GROUP_BOXES.has(await this.role())) return false;
    const types = [RELATION.labelFor, RELATION.labelledBy];
    return (await super.related(...types)).length > (await this.related(...types)).length;
  }

  /** In a group box that starts unchecked, Qt 5.15 may call every widget a filler, also after it has been checked. */
  override async whyIncomplete(): Promise<string | undefined> {
    if ((await this.role()) !== 'check box' || (await this.childCount()) === 0) return undefined;
    const isPlain = async (child: Accessible): Promise<boolean> =>
      (await child.role()) === 'filler' && (await child.childCount()) === 0;
    const hasPlain = (await Promise.all((await this.children()).map(isPlain))).includes(true);
    return hasPlain ? 'Qt does not tell what the widgets in it are. Use getByOcrText()' : undefined;
  }

  override async inputHints(): Promise<InputHints | undefined> {
    if ((await this.role()) !== 'check box' || (await this.childCount()) === 0) return undefined;
    const inset = GROUP_BOX_INSET * this.frame.scale;
    return { boxAt: { x: inset, y: inset } };
  }
}
