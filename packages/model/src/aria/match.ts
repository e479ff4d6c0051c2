import { assertStateKnown, describeElement, flatten } from '../element.js';
import { invalid, PaneproofError, unsupported } from '../errors.js';
import type { AriaAttributes, AriaNode } from './node.js';
import type { AriaList, AriaTemplate, AriaText, ChildrenMode } from './template.js';

/** Whether the snapshot fits the nodes, or as in Playwright, the children of any node inside them. */
export function matchesAriaSnapshot(snapshot: AriaList, nodes: readonly AriaNode[]): boolean {
  const mode = snapshot.mode ?? 'contain';
  const fitsInside = (node: AriaNode): boolean =>
    matchesChildren(snapshot.children, node, mode) || node.children.some(fitsInside);
  if (snapshot.children.length === 0 && mode === 'contain')
    throw invalid('the snapshot lists no element, so it fits any tree');
  // Any leaf would do for a snapshot that lists nothing.
  return matchesList(snapshot.children, nodes, mode) || (snapshot.children.length > 0 && nodes.some(fitsInside));
}

/** Throws where a snapshot that does not fit may yet fit what was not read, such as the rows that are out of view. */
export function assertMismatchIsKnown(snapshot: AriaList, nodes: readonly AriaNode[]): void {
  const unread = nodes[0]?.unread;
  if (unread === 'anything' || (unread && snapshot.children.flatMap(flatten).some(({ role }) => role === 'text')))
    throw unsupported('the app shows more than it tells accessibility, and that may fit the snapshot.');
  const container = nodes.flatMap(flatten).find(({ withheld }) => withheld === 'rows');
  const roles = new Set(container?.children.flatMap(flatten).map(({ role }) => role));
  if (!container || !snapshot.children.flatMap(flatten).some(({ role }) => roles.has(role))) return;
  throw new PaneproofError(
    'LIMIT_EXCEEDED',
    `${describeElement(container)} shows only the rows in view, and the others may fit the snapshot. Assert on a locator inside it.`,
  );
}

/** How a template's children are compared, given how it was itself. */
export function modeInside(template: AriaTemplate, outer: ChildrenMode): ChildrenMode {
  return template.mode ?? (outer === 'deep-equal' ? outer : 'contain');
}

export function matchesAriaNode(template: AriaTemplate, node: AriaNode, outer: ChildrenMode): boolean {
  return matchesHead(template, node) && matchesChildren(template.children, node, modeInside(template, outer));
}

/** Whether all but the children fits. */
export function matchesHead(template: AriaTemplate, node: AriaNode): boolean {
  const { role, name, placeholder, url, attributes, empty } = template;
  if (role !== node.role || !matchesText(name, node.name) || !matchesText(placeholder, node.placeholder ?? ''))
    return false;
  if (url && role === 'link' && node.url === undefined)
    throw unsupported(`${describeElement(node)} does not tell accessibility where it leads. Leave /url out.`);
  if (!matchesText(url, node.url ?? '')) return false;
  // A password field would otherwise pass for an empty one.
  if (empty && (node.withheld || node.children.some((child) => child.role === 'text'))) return false;
  const unknown = node.unknownStates?.find((state) => (state === 'focused' ? 'active' : state) in attributes);
  if (unknown) assertStateKnown(node, unknown);
  if (attributes.checked === 'mixed') assertStateKnown(node, 'mixed');
  const actual = { ...node.attributes, active: String(node.isActive ?? false) };
  return Object.entries(attributes).every(
    ([attribute, value]) => value === (actual[attribute as keyof AriaAttributes] ?? 'false'),
  );
}

function matchesText(wanted: AriaText | undefined, text: string): boolean {
  return !wanted || wanted.literal === text || (wanted.regex?.test(text) ?? false);
}

function matchesChildren(templates: readonly AriaTemplate[], parent: AriaNode, mode: ChildrenMode): boolean {
  const matches = matchesList(templates, parent.children, mode);
  if (!matches || mode === 'contain' || parent.withheld !== 'rows') return matches;
  throw new PaneproofError(
    'LIMIT_EXCEEDED',
    `${describeElement(parent)} shows only the rows in view, so they cannot be proved to be all. ` +
      'Give it "- /children: contain", and use rowCount().',
  );
}

function matchesList(templates: readonly AriaTemplate[], nodes: readonly AriaNode[], mode: ChildrenMode): boolean {
  const fitted =
    mode === 'contain' || templates.length === nodes.length ? nodes : nodes.filter(({ isRepeat }) => !isRepeat);
  if (mode !== 'contain' && templates.length !== fitted.length) return false;
  let next = 0;
  for (const node of fitted) {
    const template = templates[next];
    if (template && matchesAriaNode(template, node, mode)) next++;
  }
  return next === templates.length;
}
