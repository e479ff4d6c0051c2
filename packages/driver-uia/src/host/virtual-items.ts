/** Lists that make only the items in view. The others have no count and no index, and can only be gone through in order. */
import { unless } from '../native/hresult.js';
import { variantOf } from '../native/variant.js';
import { isType, type UiaNode } from '../tree/node.js';
import { type Pattern, patternOf, type UiaElement } from './automation.js';
import type { Reading } from './reading.js';

/** With this in place of a property, FindItemByProperty gives the next item. */
const ANY_PROPERTY = 0;

const isItem = (node: UiaNode): boolean => isType(node, 'ListItem', 'DataItem', 'TreeItem', 'Custom');

/** Has the app make an item that is only a placeholder. False if it is none. */
export function realize(element: UiaElement): boolean {
  using item = unless(['gone'], () => patternOf(element, 'VirtualizedItem'));
  item?.call('Realize');
  return item !== undefined;
}

function itemAfter(container: Pattern<'ItemContainer'>, item: UiaElement | undefined): UiaElement | undefined {
  using nothing = variantOf();
  return container.find('FindItemByProperty', item ?? 0, ANY_PROPERTY, nothing.bytes);
}

/** Whether a list that has been read whole has items beyond those in the tree. */
export function hasMoreItems(reading: Reading, node: UiaNode): boolean {
  const { IsItemContainerPatternAvailable, ScrollVerticallyScrollable, ScrollHorizontallyScrollable } = node.properties;
  const items = node.children.filter(isItem);
  const [first, last] = [items[0], items.at(-1)];
  if (
    !IsItemContainerPatternAvailable ||
    !(ScrollVerticallyScrollable || ScrollHorizontallyScrollable) ||
    !first ||
    !last
  )
    return false;
  using element = reading.store.require(node.key);
  using container = patternOf(element, 'ItemContainer');
  if (!container) return false;
  using lastElement = reading.store.require(last.key);
  using beyond = itemAfter(container, lastElement);
  if (beyond) return true;
  using start = itemAfter(container, undefined);
  return start !== undefined && reading.keyOf(start) !== first.key;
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
      if (isItem(reading.adopt(sibling, ''))) return sibling.copy();
      next = walker.find('GetNextSiblingElementBuildCache', sibling, reading.alone.com);
    }
    return undefined;
  };

  const cursor = `${node.key}/cursor`;
  const resumeAt = store.cursors.get(cursor) ?? start;
  // A placeholder does not last, so after a failure the next try starts from the first item.
  store.cursors.delete(cursor);
  const items: UiaNode[] = [];
  for (let index = resumeAt < start ? resumeAt + 1 : 0; index < start + count; index++) {
    using previous = index === 0 ? undefined : store.require(cursor);
    using item = after(previous);
    if (!item) break;
    store.hold(cursor, item);
    if (index < start) continue;
    if (container) realize(item);
    items.push({ ...reading.fetch(item, `${node.key}/${index}`, { whole: true }), index });
  }
  if (items.length > 0) store.cursors.set(cursor, start + items.length - 1);
  return items;
}
