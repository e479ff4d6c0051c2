import { type Facet, intersect, isField, type LiveElement, type Point, type Role } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import { RELATION } from '../atspi/protocol.js';
import { actionsOf, keyBindingOf } from './actions.js';
import { comboValue } from './combo-box.js';
import { scrollPosition, viewportOf } from './geometry.js';
import { urlOf } from './links.js';
import { labelOf } from './names.js';
import { EMBEDDED_OBJECT, numberRangeOf, rangeOf, selectedText, wholeText } from './text.js';

type Fields = Partial<LiveElement>;

const RANGES = new Set<Role>(['slider', 'spinbutton', 'progressbar', 'meter', 'scrollbar']);
const TEXTLESS = new Set<Role>([
  'separator',
  'img',
  'scrollbar',
  'table',
  'list',
  'tree',
  'treegrid',
  'menubar',
  'tablist',
]);
const DEEPEST_LEVEL = 100;

const READERS: Record<Facet, (node: Accessible, element: LiveElement) => Fields | Promise<Fields>> = {
  text: (node, element) => contentOf(node, element, { selection: true }),

  values(node, element) {
    const { role } = element;
    const holdsValue = isField(role) || (RANGES.has(role) && role !== 'scrollbar');
    const content = holdsValue ? contentOf(node, element, { selection: false }) : {};
    const position = scrollOf(node, element);
    return position ? Promise.all([content, position]).then(([fields, scroll]) => ({ ...fields, scroll })) : content;
  },

  async bounds(node, element) {
    if (element.states.includes('hidden')) return {};
    const position = scrollOf(node, element);
    const place = node.peer.toolkit.hasNoPlace?.(element, node) ? undefined : node.bounds();
    if (!place && !position) return { viewport: await viewportOf(node) };
    const [bounds, viewport, scroll] = await Promise.all([place, viewportOf(node), position]);
    return { bounds, viewport, scroll };
  },

  async actions(node, element) {
    const [actions, binding] = await Promise.all([actionsOf(node, element), keyBindingOf(node)]);
    return { actions, ...binding };
  },

  async properties(node, { role }) {
    const [description, id, attributes, label, url, [error]] = await Promise.all([
      node.description(),
      node.id(),
      node.attributes(),
      labelOf(node, role),
      role === 'link' ? urlOf(node) : undefined,
      isField(role) ? node.related(RELATION.errorMessage) : [],
    ]);
    return {
      description: description?.trim() || undefined,
      mayHaveDescription: node.peer.toolkit.omitsDescriptions,
      id: id || attributes.id || undefined,
      label,
      url,
      placeholder: attributes['placeholder-text'] || attributes.placeholder || undefined,
      errorMessage: error && ((await wholeText(error)) || (await error.name())),
      roleDescription: attributes.roledescription,
      className: attributes.class,
      framework: node.peer.toolkit.name || undefined,
      level: Number(attributes.level) || (role === 'treeitem' ? await treeLevel(node) : undefined),
    };
  },
};

function scrollOf(node: Accessible, { nativeRole }: LiveElement): Promise<Point | undefined> | undefined {
  return node.peer.toolkit.scrollers.has(nativeRole) ? scrollPosition(node) : undefined;
}

async function contentOf(
  node: Accessible,
  { role, states }: LiveElement,
  { selection }: { selection: boolean },
): Promise<Fields> {
  if (role === 'combobox') return { value: await comboValue(node) };
  const [range, text] = await Promise.all([
    role === 'spinbutton' ? numberRangeOf(node) : RANGES.has(role) ? rangeOf(node) : undefined,
    TEXTLESS.has(role) ? undefined : wholeText(node),
  ]);
  const maySelect = selection && text && (isField(role) || states.includes('focusable'));
  const selected = maySelect ? await selectedText(node) : undefined;
  if (states.includes('password')) return { passwordLength: await node.textLength() };
  if (range)
    return {
      range,
      selectedText: selected,
      value: role === 'spinbutton' && text !== undefined ? text : String(range.now),
    };
  // No text is also the answer of a field that has been destroyed, which this then throws for.
  if (isField(role) && text === undefined) await node.renew().role();
  if (isField(role)) return { value: text ?? '', selectedText: selected };
  return { text: text && !text.includes(EMBEDDED_OBJECT) ? text : undefined, selectedText: selected };
}

/** Reads the facets into the element. */
export async function addFacets(element: LiveElement, node: Accessible, facets: readonly Facet[]): Promise<void> {
  Object.assign(element, ...(await Promise.all(facets.map((facet) => READERS[facet](node, element)))));
  if (facets.includes('bounds')) markOffscreen(element);
}

export function markOffscreen(element: LiveElement): void {
  const { bounds, viewport, states } = element;
  const hasArea = bounds && bounds.width > 0 && bounds.height > 0;
  if (hasArea && viewport && !intersect(bounds, viewport) && !states.includes('offscreen')) states.push('offscreen');
}

async function treeLevel(item: Accessible): Promise<number | undefined> {
  let level = 0;
  for (
    let [up] = await item.related(RELATION.nodeChildOf);
    up && level < DEEPEST_LEVEL;
    [up] = await up.related(RELATION.nodeChildOf)
  )
    level++;
  return level || undefined;
}
