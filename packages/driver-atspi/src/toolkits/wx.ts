import { center, intersect, type Rect } from '@paneproof/model';
import { type Accessible, unlessGone } from '../atspi/accessible.js';
import { RELATION } from '../atspi/protocol.js';
import type { Toolkit } from '../atspi/toolkit.js';
import { Gtk3Accessible, gtk3 } from './gtk3/index.js';

/** How far above its field a label may stand, in its own heights. */
const REACH_ABOVE = 1.5;
/** No text fits into fewer pixels. */
const SMALLEST_TEXT = 8;
const SHOW_THEIR_NAME = new Set(['push button', 'toggle button', 'check box', 'radio button']);

class WxAccessible extends Gtk3Accessible {
  /** wxWidgets ties a label to whichever control is made next, and many apps make the control first. */
  override async related(...types: number[]): Promise<Accessible[]> {
    const all = await super.related(...types);
    if (!types.includes(RELATION.labelledBy)) return all;
    // A button or a box that shows its own text needs no label.
    if (SHOW_THEIR_NAME.has(await this.role()) && (await this.name())) return [];
    const fits = await Promise.all(all.map((label) => unlessGone(standsBeside(label, this))));
    return all.filter((_, at) => fits[at]);
  }

  /** A control that wxWidgets paints itself is a panel without children. */
  override async whyTextIsOmitted(): Promise<string | undefined> {
    if ((await this.role()) !== 'panel' || (await this.childCount()) > 0) return undefined;
    const { width = 0, height = 0 } = (await this.extents()) ?? {};
    if (Math.min(width, height) < SMALLEST_TEXT) return undefined;
    return 'wxWidgets paints its lists, trees and grids itself. Start the locator with the element that would hold the text, or use getByOcrText()';
  }
}

async function standsBeside(label: Accessible, control: Accessible): Promise<boolean> {
  const [text, box] = await Promise.all([label.extents(), control.extents()]);
  const between = text && box && spaceBetween(text, box);
  if (!between) return false;
  const others = (await control.parent?.children())?.filter(({ path }) => path !== label.path && path !== control.path);
  const isInTheWay = async (other: Accessible): Promise<boolean> => {
    const area = await other.extents();
    // A group's frame is a sibling that lies around both.
    return area !== undefined && intersect(area, between) !== undefined && !intersect(area, box);
  };
  return !(await Promise.all((others ?? []).map(isInTheWay))).includes(true);
}

/** Nothing unless the label is in the control's line, or just above it. */
function spaceBetween(label: Rect, control: Rect): Rect | undefined {
  const middle = center(label);
  if (middle.y >= control.y && middle.y <= control.y + control.height) {
    const [left, right] = label.x < control.x ? [label, control] : [control, label];
    return { x: left.x + left.width, y: middle.y, width: Math.max(0, right.x - left.x - left.width), height: 1 };
  }
  const gap = control.y - label.y - label.height;
  const isAbove = middle.y < control.y && gap <= REACH_ABOVE * label.height;
  const isInColumn = Math.abs(label.x - control.x) <= label.height / 2;
  return isAbove && isInColumn ? { ...label, y: label.y + label.height, height: Math.max(0, gap) } : undefined;
}

/** wxWidgets, which makes its windows of GTK 3's widgets. */
export const wx: Toolkit = {
  ...gtk3,
  Accessible: WxAccessible,
  // It paints its list, tree and grid controls itself.
  omits: ['row', 'cell', 'columnheader', 'listitem', 'treeitem'],
};
