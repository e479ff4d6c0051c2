/** Trees cross between processes as lists. Node's serializer recurses, and has little stack to spare at the depth limit. */
import { flatten, type LiveElement } from '@paneproof/model';

interface FlatTree {
  /** In tree order, each with the number of its children. */
  flat: [element: LiveElement, children: number][];
}

const has = (value: unknown, field: string): boolean => typeof value === 'object' && value !== null && field in value;

/** A result, with each element that it is or lists made flat. */
export function flattenTrees(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(flattenTrees);
  if (!has(value, 'children')) return value;
  const flat: FlatTree['flat'] = flatten(value as LiveElement).map((element) => [
    { ...element, children: [] },
    element.children.length,
  ]);
  return { flat };
}

export function rebuildTrees(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(rebuildTrees);
  if (!has(value, 'flat')) return value;
  // From the end, an element's children are the ones that were finished last.
  const finished: LiveElement[] = [];
  for (const [element, children] of (value as FlatTree).flat.toReversed())
    finished.push({ ...element, children: finished.splice(finished.length - children).reverse() });
  return finished[0];
}
