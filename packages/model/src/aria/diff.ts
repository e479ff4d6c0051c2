import { shorten } from '../element.js';
import { matchesAriaNode, matchesHead, modeInside } from './match.js';
import { ARIA_PROPERTIES, type AriaNode, withoutRepeats } from './node.js';
import { INDENT, inlineTextOf, printAriaHead, printAriaNode } from './print.js';
import type { AriaList, AriaTemplate, ChildrenMode } from './template.js';

/** Scores for a near miss. A node that matches scores 1, so a near miss is paired only where nothing matches. */
const SAME_ROLE = 0.2;
const SAME_NAME = 0.4;
/** How many unchanged lines are shown on each side of a difference. */
const CONTEXT = 3;
const LONGEST_LINE = 300;

type Mark = '-' | '+' | ' ';
type Line = { mark: Mark; text: string };

/**
 * Compares a snapshot with the part of the tree that is most like it. `-` marks what is missing, and `+` what is
 * there instead. What a partial snapshot merely leaves out is not marked.
 */
export function diffAriaSnapshot(snapshot: AriaList, nodes: readonly AriaNode[]): string[] {
  const lists = (list: readonly AriaNode[]): (readonly AriaNode[])[] => [
    list,
    ...list.flatMap(({ children }) => lists(children)),
  ];
  const nearest = lists(withoutRepeats(nodes))
    .map((list) => ({ list, score: scores(snapshot.children, list)[0]?.[0] ?? 0 }))
    .reduce((best, each) => (each.score > best.score ? each : best));
  return fold(diffList(snapshot.children, nearest.list, snapshot.mode ?? 'contain'));
}

/** How well a node and its children match a template; 0 if the roles differ. */
function likeness(template: AriaTemplate, node: AriaNode): number {
  if (template.role !== node.role) return 0;
  const own = matchesHead(template, node) ? 1 : template.name?.literal === node.name ? SAME_NAME : SAME_ROLE;
  return own + (template.children.length > 0 ? (scores(template.children, node.children)[0]?.[0] ?? 0) : 0);
}

/**
 * A longest-common-subsequence table, weighted by `likeness`. `[t][n]` holds the best total for pairing, in order, the
 * templates from index `t` with the nodes from index `n`.
 */
function scores(templates: readonly AriaTemplate[], nodes: readonly AriaNode[]): number[][] {
  const table: number[][] = [];
  for (const [t, template] of [...templates.entries()].reverse()) {
    const below = table[t + 1] ?? [];
    const row = Array<number>(nodes.length + 1).fill(0);
    for (const [n, node] of [...nodes.entries()].reverse())
      row[n] = Math.max(row[n + 1] ?? 0, below[n] ?? 0, likeness(template, node) + (below[n + 1] ?? 0));
    table[t] = row;
  }
  return table;
}

function diffList(templates: readonly AriaTemplate[], nodes: readonly AriaNode[], mode: ChildrenMode): Line[] {
  const table = scores(templates, nodes);
  const at = (t: number, n: number): number => table[t]?.[n] ?? 0;
  const lines: Line[] = [];
  for (let t = 0, n = 0; t < templates.length || n < nodes.length; ) {
    const [template, node] = [templates[t], nodes[n]];
    const alike = template && node ? likeness(template, node) : 0;
    if (template && node && alike > 0 && at(t, n) === alike + at(t + 1, n + 1)) {
      lines.push(...diffNode(template, node, mode));
      t++;
      n++;
    } else if (template && (!node || at(t, n) === at(t + 1, n))) {
      lines.push(...marked('-', printTemplate(template)));
      t++;
    } else if (node) {
      lines.push(...marked(mode === 'contain' ? ' ' : '+', printAriaNode(node)));
      n++;
    }
  }
  return lines;
}

function diffNode(template: AriaTemplate, node: AriaNode, mode: ChildrenMode): Line[] {
  if (matchesAriaNode(template, node, mode)) return marked(' ', printAriaNode(node));
  const hasInlineText = inlineTextOf(node) !== undefined || template.children.some(({ source }) => !source);
  if (hasInlineText) return [...marked('-', printTemplate(template)), ...marked('+', printAriaNode(node))];
  const head = matchesHead(template, node)
    ? marked(' ', printAriaHead(node))
    : [...marked('-', printTemplateHead(template)), ...marked('+', printAriaHead(node))];
  const inside = diffList(template.children, node.children, modeInside(template, mode));
  return [...head, ...inside.map(({ mark, text }) => ({ mark, text: INDENT + text }))];
}

function printTemplate(template: AriaTemplate): string[] {
  return [...printTemplateHead(template), ...template.children.flatMap(printTemplate).map((line) => INDENT + line)];
}

function printTemplateHead(template: AriaTemplate): string[] {
  if (template.source === undefined) return [];
  const given = ARIA_PROPERTIES.filter((name) => template[name]);
  return [template.source, ...given.map((name) => `${INDENT}- /${name}: ${template[name]?.literal}`)];
}

function marked(mark: Mark, lines: string[]): Line[] {
  return lines.map((text) => ({ mark, text }));
}

function fold(lines: Line[]): string[] {
  const isShown = (at: number): boolean =>
    at === 0 || lines.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(({ mark }) => mark !== ' ');
  return lines.flatMap(({ mark, text }, at) => {
    if (isShown(at)) return [`${mark} ${shorten(text, LONGEST_LINE)}`];
    return isShown(at - 1) ? ['  …'] : [];
  });
}
