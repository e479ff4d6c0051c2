/** One look at an app or a saved tree, before the baseline has its say. */
import { type Picture, runAtMost } from '@paneproof/engine';
import {
  type Element,
  flatten,
  hasState,
  invalid,
  MATCH_TIME_LIMIT,
  matchSelector,
  mayRunLong,
  PaneproofError,
  printSelector,
  type Selector,
} from '@paneproof/model';
import { decodePng } from '@paneproof/vision';
import { isWindow } from './kinds.js';
import type { Settings } from './options.js';
import { checkTree, TREE_RULES } from './rules/index.js';
import type { Hit } from './rules/rule.js';
import { isContent } from './rules/structure.js';
import { AuditTree } from './tree.js';

export interface Inspection {
  tree: AuditTree;
  /** The elements that may be reported. */
  covered: Set<Element>;
  hits: Hit[];
  /** By window. */
  pictures: Map<Element, Picture>;
  warnings: string[];
}

/** Whether a screen reader would find anything at all in the scope. If not, no rule can fail, and that proves nothing. */
export function hasAnything(tree: AuditTree, scope: Element): boolean {
  const [inside, judged] = [new Set(flatten(scope)), new Set(tree.elements)];
  if (tree.shown.some((element) => inside.has(element) && isContent(element))) return true;
  // A stock dialog has a tree, though none of it is the app's.
  const tops = scope === tree.root ? scope.children : [scope];
  return tops.some((top) => !judged.has(top) && !hasState(top, 'hidden') && top.role !== 'titlebar');
}

/** Runs the rules that need only the tree. */
export function inspectTree(tree: AuditTree, scope: Element, settings: Settings): Inspection {
  const inScope = new Set(flatten(scope));
  const regions = settings.exclude.flatMap((selector) => matchAll(selector, tree));
  const excluded = new Set(regions.flatMap(flatten));
  const covered = new Set(tree.elements.filter((element) => inScope.has(element) && !excluded.has(element)));
  if (excluded.size > 0 && !tree.shown.some((element) => covered.has(element) && !isWindow(element)))
    throw invalid('what is excluded leaves nothing to audit');
  const rules = TREE_RULES.filter((rule) => settings.rules.has(rule));
  return { tree, covered, hits: [...checkTree(tree, rules, covered)], pictures: new Map(), warnings: [] };
}

export function matchAll(selector: Selector, { index }: AuditTree): Element[] {
  const match = (): Element[] => matchSelector(selector, index);
  if (!mayRunLong(selector)) return match();
  return runAtMost(MATCH_TIME_LIMIT, match, () => {
    throw new PaneproofError('LIMIT_EXCEEDED', `matching ${printSelector(selector)} took too long, and was stopped`);
  });
}

/** A whole saved tree, or a part of one as `locator.tree()` gives it. */
export function treeAround(element: Element): AuditTree {
  if (element.role === 'application') return new AuditTree(element);
  const { name } = element;
  return new AuditTree({ role: 'application', name, nativeRole: '', states: [], actions: [], children: [element] });
}

export function inspectSaved(tree: AuditTree, scope: Element, settings: Settings): Inspection {
  if (hasAnything(tree, scope)) return inspectTree(tree, scope, settings);
  throw new PaneproofError(
    'ACCESSIBILITY_OFF',
    'the tree holds no control and no text, so there is nothing to audit. ' +
      'Either accessibility was off when it was read, or the app draws everything itself.',
  );
}

/** Gives a saved screenshot to the window of its size, for the HTML report. One that is damaged is left out. */
export function addScreenshot({ tree, pictures }: Inspection, png: Uint8Array): void {
  try {
    const bitmap = decodePng(Buffer.from(png));
    const window = tree.root.children.find(
      ({ bounds }) => bounds?.width === bitmap.width && bounds.height === bitmap.height,
    );
    if (window?.bounds) pictures.set(window, { ...window.bounds, ...bitmap });
  } catch {
    // The report then draws the window from its tree.
  }
}
