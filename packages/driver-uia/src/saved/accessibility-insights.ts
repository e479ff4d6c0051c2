/** The JSON that Accessibility Insights for Windows and Axe.Windows save: elements with `Properties` by UIA id. */
import { checkTreeDepth, isRecord, type LiveElement, TreeBudget } from '@paneproof/model';
import { PATTERNS, PROPERTIES, type PropertyName } from '../bindings/ids.js';
import { isType, type Properties, setProperty, type UiaNode } from '../tree/node.js';
import { type MappingOptions, toTopLevel } from '../tree/to-element.js';
import { Damage } from './damage.js';

const PROPERTY_NAMES = new Map(Object.entries(PROPERTIES).map(([name, [id]]) => [String(id), name as PropertyName]));
const PATTERN_NAMES = new Map(Object.entries(PATTERNS).map(([name, id]) => [id as unknown, name]));
const DESKTOP_CLASS = '#32769';

export function isInsightsElement(json: unknown): boolean {
  return isRecord(json) && 'Properties' in json;
}

/** The windows in the file; or the one element that it starts at, where it holds only a part of a window. */
export function toWindows(json: unknown, view: MappingOptions['view']): LiveElement[] {
  const root = toNode(json, 'the root', 0, new TreeBudget());
  const tops = root.properties.ClassName === DESKTOP_CLASS ? root.children : [root];
  // A relation is saved as the words for its target: text "Name:".
  const nameOf = (words: string): string | undefined => /"(.*)"/s.exec(words)?.[1];
  return tops.flatMap(withOwnedWindowsApart).map((node) => toTopLevel(node, undefined, { view, nameOf }));
}

/** UI Automation puts a dialog inside the window that owns it. */
function withOwnedWindowsApart(window: UiaNode): UiaNode[] {
  const isOwned = (child: UiaNode): boolean =>
    isType(window, 'Window') && isType(child, 'Window') && Boolean(child.properties.NativeWindowHandle);
  const own = { ...window, children: window.children.filter((child) => !isOwned(child)) };
  return [own, ...window.children.filter(isOwned).flatMap(withOwnedWindowsApart)];
}

function toNode(json: unknown, place: string, depth: number, budget: TreeBudget): UiaNode {
  checkTreeDepth(depth);
  budget.spend();
  if (!isRecord(json) || !isRecord(json.Properties)) throw new Damage(`${place} is no element: it has no "Properties"`);
  const properties: Properties = {};
  for (const pattern of listAt(json, 'Patterns', place)) readPattern(pattern, properties, place);
  for (const [id, entry] of Object.entries(json.Properties)) {
    if (!isRecord(entry)) throw new Damage(`property ${id} of ${place} has no "Value"`);
    const name = PROPERTY_NAMES.get(id);
    if (name) setProperty(properties, name, entry.Value);
  }
  if (properties.ControlType === undefined) throw new Damage(`${place} has no control type`);
  const children = listAt(json, 'Children', place).map((child, at) =>
    toNode(child, `${depth === 0 ? '' : `${place}.`}Children[${at}]`, depth + 1, budget),
  );
  return { key: place, properties, children };
}

function listAt(json: Record<string, unknown>, field: string, place: string): unknown[] {
  const list = json[field] ?? [];
  if (!Array.isArray(list)) throw new Damage(`"${field}" of ${place} is not a list`);
  return list;
}

/** Older files have a pattern's properties only here, under their short names: the Value pattern's `IsReadOnly`. */
function readPattern(pattern: unknown, properties: Properties, place: string): void {
  if (!isRecord(pattern)) throw new Damage(`a pattern of ${place} is not an object`);
  const name = PATTERN_NAMES.get(pattern.Id);
  if (!name) return;
  const set = (property: string, value: unknown): void => {
    if (Object.hasOwn(PROPERTIES, property)) setProperty(properties, property as PropertyName, value);
  };
  set(`Is${name}PatternAvailable`, true);
  for (const entry of listAt(pattern, 'Properties', place))
    if (isRecord(entry)) set(`${name}${entry.Name}`, entry.Value);
}
