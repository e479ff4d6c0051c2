import { type TraceElement, TreeIndex } from '@paneproof/model';
import { identityOf, type Tree } from '../app-view/app-snapshot.js';
import type { ElementPatch } from '../data/inspector.js';

/** A copy of the tree with those elements changed. */
export function patched(tree: Tree, patches: readonly ElementPatch[]): Tree {
  if (patches.length === 0) return tree;
  const byKey = new Map<unknown, ElementPatch>(patches.map((patch) => [patch.key, patch]));
  const changed = tree.descendants(tree.root).filter((element) => byKey.has(identityOf(element)));
  const copied = new Set(changed.flatMap((element) => [element, ...tree.ancestors(element)]));
  const copy = (element: TraceElement): TraceElement =>
    copied.has(element)
      ? { ...element, ...byKey.get(identityOf(element)), children: element.children.map(copy) }
      : element;
  return new TreeIndex(copy(tree.root));
}
