/** Whether a control can be seen, found and hit. */
import {
  areaOf,
  type Element,
  groupBy,
  grow,
  hasState,
  intersect,
  isField,
  type Point,
  type Rect,
} from '@paneproof/model';
import { isControl, isEnabled, isMenu, isText, takesFocus } from '../kinds.js';
import { BoxGrid, scrollerOf, visibleBox } from '../layout.js';
import type { AuditTree } from '../tree.js';
import { mention } from '../wording.js';
import { review, type TreeRule } from './rule.js';

/** In logical pixels. */
const TARGET_SIDE = 24;
/** In square pixels. Nothing smaller can be pointed out to a user. */
const SMALLEST_AREA = 25;
/** Borders and shadows may reach past a neighbour or an edge, so only a larger share of an element counts. */
const HIDDEN_SHARE = 0.25;
const PERCENT = 100;

interface Target {
  element: Element;
  box: Rect;
  /** One with a higher number is drawn on top. */
  order: number;
}

/** A menu, popover or inner window is meant to lie over other things, so only what is in the same one is compared. */
function layerOf(element: Element, tree: AuditTree): Element {
  const floats = (each: Element): boolean =>
    isMenu(each) ||
    hasState(each, 'modal') ||
    each.nativeRole === 'internal frame' ||
    each.nativeRole === 'Window' ||
    (tree.toolkit(each).floats?.(each, tree) ?? false);
  return tree.above(element, floats) ?? tree.window(element);
}

/** Each visible control, with a spatial index of the controls in the same layer. */
function targets(tree: AuditTree): Map<Element, Target & { others: BoxGrid<Target> }> {
  const all = tree.shown.filter(isControl).flatMap((element, at) => {
    const order = tree.toolkit(element).firstIsOnTop ? -at : at;
    const box = visibleBox(element, tree);
    return box && areaOf(element.bounds) >= SMALLEST_AREA ? [{ element, box, order }] : [];
  });
  const grids = [...groupBy(all, ({ element }) => layerOf(element, tree)).values()].map((layer) => new BoxGrid(layer));
  return new Map(grids.flatMap((others) => others.items.map((target) => [target.element, { ...target, others }])));
}

const middleOf = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });

function distance({ x, y }: Point, box: Rect): number {
  return Math.hypot(Math.max(box.x - x, 0, x - box.x - box.width), Math.max(box.y - y, 0, y - box.y - box.height));
}

/** WCAG lets a target be small if a circle of the full size around its middle touches no other target or such circle. */
function crowdedBy(element: Element, bounds: Rect, tree: AuditTree): Element | undefined {
  const side = TARGET_SIDE * tree.scale;
  const middle = middleOf(bounds);
  const isTooNear = ({ element: other, box }: Target): boolean => {
    if (!isEnabled(other) || tree.nested(element, other)) return false;
    const whole = other.bounds ?? box;
    const isSmall = Math.min(whole.width, whole.height) < side;
    const apart = distance(middle, { ...middleOf(whole), width: 0, height: 0 });
    return distance(middle, box) < side / 2 || (isSmall && apart < side);
  };
  return tree.once(targets).get(element)?.others.find(grow(bounds, side), isTooNear)?.element;
}

const percent = (share: number): string => (share >= 1 ? 'All' : `${Math.round(share * PERCENT)}%`);

export const geometryRules: TreeRule[] = [
  {
    id: 'bounds-missing',
    severity: 'moderate',
    wcag: '2.4.7',
    summary: 'A control that shows must have a place and a size.',
    fix: 'Report its true bounds, which magnifiers follow; or hide it if it is not meant to be used.',
    applies: (element, tree) =>
      isControl(element) &&
      takesFocus(element) &&
      !hasState(element, 'offscreen') &&
      tree.window(element).bounds !== undefined,
    check({ bounds, role }) {
      if (!bounds) return `The ${role} takes the focus, but has no place on the screen.`;
      if (areaOf(bounds) >= SMALLEST_AREA) return undefined;
      return `The ${role} takes the focus, but is only ${bounds.width} × ${bounds.height} pixels.`;
    },
  },
  {
    id: 'target-size',
    severity: 'moderate',
    wcag: '2.5.8',
    summary: `A control must be at least ${TARGET_SIDE} × ${TARGET_SIDE} pixels, or have that much room to itself.`,
    fix: `Make it at least ${TARGET_SIDE} × ${TARGET_SIDE} pixels, or move it away from its neighbours.`,
    // WCAG excepts a link in running text.
    applies: (element) => isControl(element) && isEnabled(element) && element.role !== 'link',
    check(element, tree) {
      const { bounds } = element;
      if (!bounds) return undefined;
      const [width, height] = [Math.round(bounds.width / tree.scale), Math.round(bounds.height / tree.scale)];
      // It also excepts a size that the author left to the toolkit, as the height of one line of text is.
      const neighbour = width < TARGET_SIDE && crowdedBy(element, bounds, tree);
      if (!neighbour) return undefined;
      const message = `It is ${width} × ${height} pixels, and too close to ${mention(neighbour)}.`;
      return height < TARGET_SIDE ? message : review(`${message} Is that the toolkit's own width?`);
    },
  },
  {
    id: 'clipped',
    severity: 'serious',
    wcag: '1.4.10',
    summary: 'No control or text may be cut off where scrolling does not help.',
    fix: 'Let the layout make room for it, or put it into a pane that scrolls.',
    applies: (element, tree) =>
      (isControl(element) || (isText(element) && element.name !== '')) &&
      areaOf(element.bounds) >= SMALLEST_AREA &&
      !scrollerOf(element, tree),
    check(element, tree) {
      const hidden = 1 - areaOf(visibleBox(element, tree)) / areaOf(element.bounds);
      if (hidden < HIDDEN_SHARE) return undefined;
      const message = `${percent(hidden)} of it is cut off, and nothing around it scrolls.`;
      // The bounds of a text may be much larger than its letters.
      return isText(element) && hidden < 1 ? review(`${message} Can all of its text be read?`) : message;
    },
  },
  {
    id: 'overlap',
    severity: 'serious',
    wcag: '2.4.11',
    summary: 'No control may lie over another.',
    fix: 'Move one of them, or hide the lower one while it is covered.',
    applies: (element) => isControl(element) && isEnabled(element),
    check(element, tree) {
      const own = tree.once(targets).get(element);
      if (!own) return undefined;
      const shareUnder = ({ box }: Target): number => areaOf(intersect(own.box, box)) / areaOf(own.box);
      const covers = (other: Target): boolean =>
        other.order > own.order &&
        shareUnder(other) >= HIDDEN_SHARE &&
        !tree.nested(element, other.element) &&
        // A link that wraps has one box around both its lines, and a button may stand in a field's margin.
        !(element.role === 'link' && other.element.role === 'link') &&
        !(isField(element.role) && shareUnder(other) < 2 * HIDDEN_SHARE);
      const cover = own.others.find(own.box, covers);
      if (!cover) return undefined;
      const message = `${percent(shareUnder(cover))} of it shares its place with ${mention(cover.element)}.`;
      const areSiblings = tree.parent(element) === tree.parent(cover.element);
      return areSiblings ? message : review(`${message} Is one of them on a panel that can be dismissed?`);
    },
  },
];
