/** Lists that make only the items in view. The others have no count and no index, and can only be gone through in order. */

import { PaneproofError, unsupported } from '@paneproof/model';
import { ExpandCollapseState_Expanded } from '../bindings/constants.js';
import { NO_SCROLL } from '../bindings/ids.js';
import { unless } from '../native/hresult.js';
import { variantOf } from '../native/variant.js';
import { isType, type UiaNode } from '../tree/node.js';
import { isHeaderRow } from '../tree/roles.js';
import { scrolls } from '../tree/visibility.js';
import { type Pattern, patternOf, type UiaElement } from './automation.js';
import type { Reading } from './reading.js';

/** With this in place of a property, FindItemByProperty gives the next item. */
const ANY_PROPERTY = 0;
/** Each step from one item to the next is a call, which takes WPF longer the further down the list it is. */
const MOST_STEPS = 200;
const PERCENT = 100;
const EQUAL_ITEMS =
  'Of items that are equal, such as two strings with one text, WPF shows accessibility only the first.';

const isItem = (node: UiaNode): boolean => isType(node, 'ListItem', 'DataItem', 'TreeItem', 'Custom');

/** Has the app make an item that is only a placeholder. False if it is none. */
export function realize(element: UiaElement): boolean {
  using item = unless(['gone'], () => patternOf(element, 'VirtualizedItem'));
  item?.call('Realize');
  return item !== undefined;
}

export function itemAfter(container: Pattern<'ItemContainer'>, item: UiaElement | undefined): UiaElement | undefined {
  using nothing = variantOf();
  return container.find('FindItemByProperty', item ?? 0, ANY_PROPERTY, nothing.bytes);
}

/** The items and groups of a list, and then those of each group. A group that has never been open has none. */
function levelsOf({ children }: UiaNode): UiaNode[][] {
  const isGroup = (child: UiaNode): boolean => isType(child, 'Group') && child.properties.ClassName !== 'Expander';
  const entries = children.filter((child) => isItem(child) || isGroup(child));
  return [entries, ...entries.filter((entry) => !isItem(entry)).flatMap(levelsOf)];
}

/**
 * Whether a list, tree or open branch that has been read whole has items that are not in the tree. They may lie between
 * those that are: WPF keeps the item with the focus, however far the list has scrolled from it, and gives equal items once.
 */
export function hasMoreItems(reading: Reading, node: UiaNode): boolean {
  if (!node.properties.IsItemContainerPatternAvailable) return false;
  const levels = levelsOf(node);
  const items = levels.flat().filter(isItem);
  const isOpen = node.properties.ExpandCollapseExpandCollapseState === ExpandCollapseState_Expanded;
  const missing = levels.map((entries) => (entries[0]?.properties.SizeOfSet ?? 0) - entries.length);
  if (missing.some((count) => count > 0)) return true;
  if (!(levels[0]?.length && scrolls(node)) && !(isOpen && isType(node, 'TreeItem'))) return false;
  if (levels[0]?.length && missing.every((count) => count === 0)) return false;
  // Without sizes, nothing tells the items of a closed group from those of groups that have not been made.
  if (levels.slice(1).some((entries) => entries.length === 0)) return true;
  using element = reading.store.require(node.key);
  using container = patternOf(element, 'ItemContainer');
  if (!container) return false;
  // From the end, where most lists show at once that they go on.
  return [undefined, ...items].toReversed().some((item, back) => {
    const expected = items[items.length - back];
    using held = item && reading.store.require(item.key);
    using next = itemAfter(container, held);
    return expected ? !next || reading.keyOf(next) !== expected.key : next !== undefined;
  });
}

/**
 * An item shortly before this index, in a list that numbers its items. Where none is in view, the list is scrolled
 * there. It makes its new items only later, so this try ends, and the next one finds them.
 */
function itemNear(reading: Reading, node: UiaNode, index: number): UiaNode | undefined {
  const shown = node.children.filter((item) => item.index !== undefined);
  const near = shown.findLast((item) => (item.index ?? index) < index);
  const total = node.partial?.total;
  if (index - (near?.index ?? 0) <= MOST_STEPS || !total || shown.length === 0) return near;
  using element = reading.store.require(node.key);
  using scroll = node.properties.ScrollVerticallyScrollable ? patternOf(element, 'Scroll') : undefined;
  if (!scroll) return near;
  // Items may differ in height, so each try goes on from where the last one has landed.
  const { ScrollVerticalScrollPercent: now = 0 } = node.properties;
  const distance = index - shown.length - (shown[0]?.index ?? 0);
  scroll.call('SetScrollPercent', NO_SCROLL, Math.min(PERCENT, Math.max(0, now + (PERCENT * distance) / total)));
  throw new PaneproofError('STALE_REF', 'the list is scrolling to the item');
}

/** Items by index, for a container without the Grid pattern. A cursor lets each page go on where the last one ended. */
export function readItems(reading: Reading, node: UiaNode, start: number, count: number): UiaNode[] {
  const { store, automation } = reading;
  using element = store.require(node.key);
  using container = patternOf(element, 'ItemContainer');
  const after = (item: UiaElement | undefined): UiaElement | undefined => {
    if (container) return itemAfter(container, item);
    const { walker } = automation;
    let next = item
      ? walker.find('GetNextSiblingElementBuildCache', item, reading.alone.com)
      : walker.find('GetFirstChildElementBuildCache', element, reading.alone.com);
    while (next) {
      using sibling = next;
      // A grid's first row may hold its column headers.
      const found = item ? reading.adopt(sibling, '') : reading.fetch(sibling, '', { whole: true });
      if (isItem(found) && !isHeaderRow(found)) return sibling.copy();
      next = walker.find('GetNextSiblingElementBuildCache', sibling, reading.alone.com);
    }
    return undefined;
  };

  const cursor = `${node.key}/cursor`;
  let resumeAt = store.cursors.get(cursor) ?? start;
  // A placeholder does not last, so after a failure the next try starts from the first item.
  store.cursors.delete(cursor);
  const near = resumeAt !== start - 1 && container ? itemNear(reading, node, start) : undefined;
  if (near?.index !== undefined) {
    using held = store.require(near.key);
    store.hold(cursor, held);
    resumeAt = near.index;
  }
  const items: UiaNode[] = [];
  for (let index = resumeAt < start ? resumeAt + 1 : 0; index < start + count; index++) {
    using previous = index === 0 ? undefined : store.require(cursor);
    using item = after(previous);
    // WPF also gives nothing after a placeholder that it has dropped.
    if (!item && container && index < (node.partial?.total ?? 0)) {
      const code = scrolls(node) ? 'STALE_REF' : 'NOT_SUPPORTED';
      throw new PaneproofError(code, `the list counts an item ${index}, and does not give it. ${EQUAL_ITEMS}`);
    }
    if (!item) break;
    store.hold(cursor, item);
    if (index < start) continue;
    if (container) realize(item);
    const found = reading.fetch(item, `${node.key}/${index}`, { whole: true });
    if (container && node.partial?.total && (found.properties.PositionInSet ?? 0) > index + 1)
      throw unsupported(`the list gives a later item in place of item ${index}. ${EQUAL_ITEMS}`);
    items.push({ ...found, index });
  }
  if (items.length > 0) store.cursors.set(cursor, start + items.length - 1);
  return items;
}
