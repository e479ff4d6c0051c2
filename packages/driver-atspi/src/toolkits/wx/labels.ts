import { center, intersect, type Rect } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';

/** How far above its field a label may stand, in its own heights. */
const REACH_ABOVE = 1.5;

export async function standsBeside(label: Accessible, control: Accessible): Promise<boolean> {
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
