/**
 * Reads a subtree with a few calls, and without entering its large containers. A cache request cannot be told to stop
 * at an element, so those are found first, and the tree is then fetched in pieces around the paths that lead to them.
 */
import { TreeScope_Children, TreeScope_Element } from '../bindings/constants.js';
import { CONTROL_TYPES, type ControlType } from '../bindings/ids.js';
import type { Com } from '../native/com.js';
import { isType, type UiaNode } from '../tree/node.js';
import { type Automation, type Condition, mapElements, type UiaElement } from './automation.js';
import { isLarge, withVisiblePart } from './large-container.js';
import type { Reading } from './reading.js';
import { Walk } from './walk.js';

/** `root` has just been read, without its children. */
export function readSubtree(reading: Reading, root: UiaNode): UiaNode {
  if (isLarge(root)) return withVisiblePart(reading, root);
  using element = reading.store.require(root.key);
  const paths = pathsToLarge(reading, root, element);
  return paths.size === 0 ? reading.fetch(element, root.key, { whole: true }) : readAround(reading, root, paths);
}

/** The large containers inside the root, and the elements between, by key. */
function pathsToLarge(reading: Reading, root: UiaNode, element: UiaElement): Map<string, UiaNode> {
  const { automation } = reading;
  const paths = new Map<string, UiaNode>();
  const id = root.properties.RuntimeId;
  if (!id?.length) return paths;
  // A walker steps over what is not in its view. With the root in the view, it cannot step out of the root.
  using view = automation.or(automation.is('RuntimeId', id), mayBeLarge(automation));
  using walker = automation.com.get('CreateTreeWalker', view);
  for (const container of largeInside(reading, walker, element)) {
    for (
      let node: UiaNode | undefined = container;
      node && node.key !== root.key && !paths.has(node.key);
      node = parentOf(reading, node)
    ) {
      paths.set(node.key, node);
    }
  }
  return paths;
}

function mayBeLarge(automation: Automation): Condition {
  const is = (type: ControlType): Condition => automation.is('ControlType', CONTROL_TYPES[type]);
  const scrollingList = automation.and(
    automation.or(is('List'), is('Tree')),
    // WinForms' lists have no Scroll pattern.
    automation.or(automation.is('ScrollVerticallyScrollable', true), automation.is('FrameworkId', 'WinForm')),
  );
  return automation.or(automation.is('IsGridPatternAvailable', true), is('Table'), is('DataGrid'), scrollingList);
}

function largeInside(
  reading: Reading,
  walker: Com<'IUIAutomationTreeWalker'>,
  parent: UiaElement,
  walk = new Walk(),
): UiaNode[] {
  const found: UiaNode[] = [];
  for (let next = walker.find('GetFirstChildElementBuildCache', parent, reading.alone.com); next; ) {
    using element = next;
    const node = reading.adopt(element, '');
    if (!walk.meet(node)) break;
    if (isLarge(node)) found.push(node);
    // Only a grid that lays out a page is likely to hold another container.
    else if (!isType(node, 'List', 'Tree', 'Calendar'))
      found.push(...largeInside(reading, walker, element, walk.down()));
    next = walker.find('GetNextSiblingElementBuildCache', element, reading.alone.com);
  }
  return found;
}

function parentOf(reading: Reading, { key }: UiaNode): UiaNode | undefined {
  using element = reading.store.require(key);
  using parent = reading.automation.walker.find('GetParentElementBuildCache', element, reading.alone.com);
  return parent && reading.adopt(parent, '');
}

/** Two calls: one for the order of the children, and one for all that are on no path, each with its subtree. */
function readAround(reading: Reading, node: UiaNode, paths: ReadonlyMap<string, UiaNode>, walk = new Walk()): UiaNode {
  const { automation } = reading;
  using element = reading.store.require(node.key);
  const listing = automation.request(['RuntimeId', 'NativeWindowHandle'], TreeScope_Element | TreeScope_Children);
  using listed = element.get('BuildUpdatedCache', listing.com);
  const idOf = (child: UiaElement): string => String(reading.cached(child, 'RuntimeId'));
  const order = mapElements(listed.find('GetCachedChildren'), idOf);

  const onPath = [...paths.values()].filter(({ properties }) => order.includes(String(properties.RuntimeId)));
  const ids = onPath.map(({ properties }) => automation.is('RuntimeId', properties.RuntimeId ?? []));
  using others = ids.length > 0 ? automation.not(automation.or(...ids)) : automation.everything.copy();
  const found = element.find('FindAllBuildCache', TreeScope_Children, others, reading.whole.com);
  const taken = new Set<string>();
  const children = mapElements(found, (child, at) =>
    reading.isTopLevel(child) ? [] : [reading.adoptTree(child, `${node.key}/${at}`, taken)],
  ).flat();

  for (const each of onPath) {
    if (reading.topLevels.has(each.properties.NativeWindowHandle ?? 0) || !walk.meet(each)) continue;
    children.push(isLarge(each) ? withVisiblePart(reading, each) : readAround(reading, each, paths, walk.down()));
  }
  const places = new Map(order.map((id, at) => [id, at]));
  const placeOf = ({ properties }: UiaNode): number => places.get(String(properties.RuntimeId)) ?? order.length;
  return { ...node, children: [...node.children, ...children.sort((a, b) => placeOf(a) - placeOf(b))] };
}
