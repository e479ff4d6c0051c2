import { type Element, quoted, type State } from './element.js';
import { isLayout } from './hit-test.js';
import { isField } from './roles.js';
import { Suggester } from './selector/suggest.js';
import { TreeIndex } from './selector/tree-index.js';

/** States that most elements have, or that the selector already shows. */
const UNSAID = new Set<State>(['focusable', 'editable', 'hidden']);
const LONGEST_SELECTOR_COLUMN = 60;

/**
 * A tree as text: a line an element, indented by depth, holding a selector that finds that element alone. What else is
 * worth knowing follows `  # `. Panes that only group others are left out.
 */
export function printOutline(root: Element, { hidden = false } = {}): string {
  const suggester = new Suggester(new TreeIndex(root));
  const lines: string[] = [];
  const visit = (element: Element, indent: string): void => {
    if (!hidden && element.states.includes('hidden')) return;
    if (!isLayout(element)) {
      const selector = indent + suggester.suggest(element);
      lines.push(outlineLine(selector, factsOf(element, selector)));
    }
    for (const child of element.children) visit(child, isLayout(element) ? indent : `${indent}  `);
  };
  for (const window of root.children) visit(window, '');
  return lines.map((line) => `${line}\n`).join('');
}

/** `aligned` puts the facts of all lines in one column. */
export function outlineLine(selector: string, facts: readonly string[], { aligned = true } = {}): string {
  if (facts.length === 0) return selector;
  return `${selector.padEnd(aligned ? LONGEST_SELECTOR_COLUMN : 0)}  # ${facts.join(', ')}`;
}

/** What is worth knowing of an element beside its selector. */
export function factsOf(element: Element, selector: string): string[] {
  const facts: string[] = [];
  if (element.name && !selector.includes(`:`)) facts.push(`name ${quoted(element.name)}`);
  if (isField(element.role) && element.value !== undefined) facts.push(`value ${quoted(element.value)}`);
  else if (element.text && element.text.trim() !== element.name) facts.push(`text ${quoted(element.text)}`);
  facts.push(...element.states.filter((state) => !UNSAID.has(state)));
  if (element.truncated) facts.push(`showing ${element.children.length} of ${element.childCount ?? 'more'} children`);
  return facts;
}
