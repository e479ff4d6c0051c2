import { describeElement, type Element, hasState, quoted, textOf } from '../element.js';
import { foldText, looseName, normalizeText } from '../names.js';
import { kindsOf } from '../roles.js';
import { similarity } from '../similarity.js';
import { labelsOf } from './labels.js';
import { headersOf, matchSelector } from './match.js';
import { printSelector } from './print.js';
import { Suggester } from './suggest.js';
import type { Part, Pattern, RolePart, Selector } from './syntax.js';
import type { Matchable, TreeIndex } from './tree-index.js';

const NEAREST_LISTED = 5;
const MATCHES_LISTED = 10;
/** How alike its name must be for an element of another role to be worth listing. */
const CLOSE = 0.6;

/** Lists several matches, each with a selector that finds it alone. */
export function explainMatches<T extends Matchable<T>>(matches: T[], index: TreeIndex<T>): string[] {
  const suggester = new Suggester(index);
  const lines = matches.slice(0, MATCHES_LISTED).map((element, at) => `  ${at + 1}) ${suggester.suggest(element)}`);
  if (matches.length > MATCHES_LISTED) lines.push(`  and ${matches.length - MATCHES_LISTED} more`);
  return lines;
}

/** Says where a selector that finds nothing went wrong, and what is there instead. The tree includes hidden elements. */
export function explainMiss<T extends Matchable<T>>(selector: Selector, index: TreeIndex<T>): string[] {
  const failed = selector.findIndex((_, at) => matchSelector(selector.slice(0, at + 1), index).length === 0);
  const part = selector[failed];
  if (!part) return [];
  const before = selector.slice(0, failed);
  const scopes = matchSelector(before, index);
  const [scope = index.root] = scopes;

  if (part.kind === 'window') return listWindows(index);
  if (part.kind === 'cell') {
    const headers = headersOf(scope).map(({ name }) => JSON.stringify(name));
    return [
      `${describeElement(scope)} has no such cell.${headers.length ? ` Its columns: ${headers.join(', ')}.` : ''}`,
    ];
  }
  if (!looksInside(part)) {
    const count = `${scopes.length} element${scopes.length === 1 ? '' : 's'}`;
    return [
      `${printSelector(before)} matches ${count}, but ${printSelector([part])} leaves none:`,
      ...explainMatches(scopes, index),
    ];
  }

  const lines = failed < selector.length - 1 ? [`Nothing matches ${printSelector([...before, part])}.`] : [];
  const candidates = index.inOrder(scopes.flatMap((each) => index.descendants(each)));
  return [...lines, ...listNearest(part, candidates, scope, index)];
}

function looksInside(part: Part): boolean {
  return ['role', 'text', 'label', 'placeholder', 'title'].includes(part.kind);
}

function listNearest<T extends Matchable<T>>(part: Part, candidates: T[], scope: T, index: TreeIndex<T>): string[] {
  const ranked = candidates
    .map((element) => ({ element, score: closeness(part, element, index) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ element }) => element);
  const [best] = ranked;
  if (!best) {
    const what = part.kind === 'role' && part.role ? `no ${part.role}` : 'nothing like it';
    return scope === index.root
      ? [`The app shows ${what}.`, ...listWindows(index)]
      : [`There is ${what} in ${describeElement(scope)}.`];
  }
  const window = index.topLevel(best);
  const place = scope !== index.root || window === best ? scope : window;
  const suggester = new Suggester(index);
  const listed = ranked
    .filter((element) => place !== window || index.isInside(element, window))
    .slice(0, NEAREST_LISTED);
  return [
    `Nearest in ${describeElement(place)}:`,
    ...listed.map((element) => `  ${suggester.suggest(element)}${remark(part, element, index)}`),
  ];
}

/** Above 0 for an element that the user may have meant. */
function closeness<T extends Matchable<T>>(part: Part, element: T, index: TreeIndex<T>): number {
  const hidden = hasState(element, 'hidden');
  const wanted = wantedText(part);
  const alike = Math.max(
    0,
    ...[...textsOf(part, element, index), otherTextOf(part, element)].map((text) =>
      wanted && text ? similarity(wanted, text) : 0,
    ),
  );
  const rightRole = part.kind === 'role' && part.role !== undefined && kindsOf(part.role).includes(element.role);
  if (alike >= CLOSE) return alike + (rightRole ? 0.45 : 0) - (hidden ? 0.05 : 0);
  if (hidden) return 0;
  return rightRole ? 0.01 + alike / 2 + (element.name ? 0.01 : 0) : part.kind === 'role' || alike < 0.3 ? 0 : alike;
}

function wantedText(part: Part): string | undefined {
  if (part.kind === 'role' && !part.name && part.id !== undefined) return part.id;
  const pattern = patternOf(part);
  return pattern?.kind === 'regex' ? pattern.source : pattern?.text;
}

function patternOf(part: Part): Pattern | undefined {
  const patterns: Pattern[] = 'pattern' in part ? [part.pattern] : [];
  if (part.kind === 'role') {
    if (part.name) patterns.push(part.name);
    for (const filter of part.filters)
      if ('attribute' in filter && filter.attribute === 'name') patterns.push(filter.pattern);
  }
  return patterns[0];
}

function textsOf<T extends Matchable<T>>(part: Part, element: T, index: TreeIndex<T>): (string | undefined)[] {
  if (part.kind === 'label') return labelsOf(element, index);
  if (part.kind === 'placeholder') return [element.placeholder];
  if (part.kind === 'title') return [element.description];
  if (part.kind === 'text') return element.children.length === 0 ? [textOf(element)] : [];
  return part.kind === 'role' && !part.name && part.id !== undefined ? [element.id] : [element.name];
}

/** What a user may take for the text that the part looks at: a button's tooltip for its name, or its name for a label. */
function otherTextOf(part: Part, { role, name, description }: Element): string | undefined {
  if (role !== 'button') return undefined;
  return part.kind === 'title' || (part.kind === 'label' && name) ? name : description;
}

/** What the selector asked about and the suggestion does not show. */
function remark<T extends Matchable<T>>(part: Part, element: T, index: TreeIndex<T>): string {
  if (hasState(element, 'hidden')) return '  (hidden: open the menu, tab or window that holds it)';
  const pattern = patternOf(part);
  const texts = pattern?.kind === 'exact' ? textsOf(part, element, index) : [];
  const differences = texts.flatMap((text) => (text && differenceOf(wantedText(part) ?? '', text)) || []).slice(0, 1);
  const facts = [...differences, ...(part.kind === 'role' ? factsAsked(part, element) : [])];
  const { description } = element;
  if (description && part.kind !== 'title' && similarity(wantedText(part) ?? '', description) >= CLOSE)
    facts.push(`its tooltip is ${quoted(description)}: use getByTitle()`);
  return facts.length ? `  (${facts.join(', ')})` : '';
}

/** How a text differs from an exact one that it nearly is. A suggested selector would hide that. */
function differenceOf(exact: string, actual: string): string | undefined {
  const [wanted, found] = [normalizeText(exact), normalizeText(actual)];
  if (wanted === found) return undefined;
  if (foldText(wanted) === foldText(found)) return `${quoted(found)} differs in letter case`;
  if (found.startsWith(wanted)) return `${quoted(found)} has a trailing ${quoted(found.slice(wanted.length))}`;
  return looseName(wanted) === looseName(found) ? `it is written ${quoted(found)}` : undefined;
}

function factsAsked(part: RolePart, element: Element): string[] {
  const facts = part.filters.flatMap((filter) => {
    if ('state' in filter)
      return filter.state === 'hidden' ? [] : [`${hasState(element, filter.state) ? '' : 'not '}${filter.state}`];
    return filter.attribute === 'value' && element.value !== undefined ? [`value ${quoted(element.value)}`] : [];
  });
  if (part.id !== undefined && element.id) facts.push(`id ${JSON.stringify(element.id)}`);
  return facts;
}

function listWindows<T extends Matchable<T>>(index: TreeIndex<T>): string[] {
  const windows = index.root.children.filter((window) => !hasState(window, 'hidden'));
  if (windows.length === 0) return ['The app shows no window.'];
  return ['Its windows:', ...windows.slice(0, NEAREST_LISTED).map((window) => `  ${describeElement(window)}`)];
}
