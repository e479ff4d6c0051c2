import { describeElement, type Element, flatten, hasState, type State } from '../element.js';
import { isCut, textTooLong } from '../limits.js';
import type { LiveElement } from '../live-element.js';
import { normalizeText } from '../names.js';
import { isField, type Role } from '../roles.js';

export const ARIA_FLAGS = ['checked', 'disabled', 'expanded', 'invalid', 'pressed', 'required', 'selected'] as const;

/** What stands in brackets after a name. An absent flag is `'false'`. */
export type AriaAttributes = Partial<Record<(typeof ARIA_FLAGS)[number] | 'level' | 'active', string>>;

/** What stands on a line of its own inside an element, as `- /url: …`. */
export const ARIA_PROPERTIES = ['url', 'placeholder'] as const;
export type AriaProperty = (typeof ARIA_PROPERTIES)[number];

/** An element as a snapshot shows it. A text is a node of the role `text`, whose name is the text. */
export interface AriaNode extends Partial<Record<AriaProperty, string>> {
  role: Role;
  name: string;
  attributes: AriaAttributes;
  /** Whether it has the focus. A snapshot may ask for that with `[active]`, which is never printed. */
  isActive?: boolean;
  /** Some of what it holds is not known: a password, or the rows of a large container that are out of view. */
  withheld?: 'password' | 'rows';
  /** On the first node of a snapshot: some of its subject could not be read, either only text or anything. */
  unread?: 'text' | 'anything';
  /** On a text that a neighbour holds too, as a paragraph's text holds its runs. A snapshot may list it, and need not. */
  isRepeat?: true;
  unknownStates?: readonly State[];
  children: AriaNode[];
}

/** These come and go with the window's size and the window manager, and say nothing about the app. */
const CHROME = new Set<Role>(['scrollbar', 'titlebar']);

/** The nodes for an element: itself, or for an app or a pane that only groups others, what is inside. */
export function ariaNodesOf(root: Element): AriaNode[] {
  const nodes = root.role === 'application' ? childrenOf(root) : convert(root);
  // An empty snapshot would read as a missing one.
  const [first = { role: root.role, name: '', attributes: {}, children: [] }, ...rest] = nodes;
  return [{ ...first, unread: unreadIn(root as LiveElement) }, ...rest];
}

function unreadIn(root: LiveElement): AriaNode['unread'] {
  const shown = flatten(root).filter((each) => !hasState(each, 'hidden') && each.window?.kind !== 'popup');
  if (shown.some(({ opaque, incomplete }) => opaque || incomplete)) return 'anything';
  return shown.some(({ omitsText, mayShowMoreText }) => omitsText || mayShowMoreText) ? 'text' : undefined;
}

function childrenOf(parent: Element): AriaNode[] {
  return parent.children
    .filter((child) => !CHROME.has(child.role) && (!hasState(child, 'hidden') || hasState(parent, 'hidden')))
    .flatMap(convert);
}

function convert(element: Element): AriaNode[] {
  const { role } = element;
  if (isCut(ownText(element)) || isCut(element.name)) throw textTooLong(describeElement(element));
  const name = normalizeText(element.name);
  const isPassword = hasState(element, 'password');
  const text = isPassword ? '' : normalizeText(ownText(element));
  const inside = childrenOf(element);
  if (role === 'text') return [...textNodes(text || name), ...inside];

  const repeatsName = (node: AriaNode): boolean => node.role === 'text' && node.name === name;
  const content = joinTexts(textNodes(text), inside);
  const children =
    !isField(role) && content.every((node) => node.isRepeat || repeatsName(node)) ? content.map(asRepeat) : content;
  if (role === 'generic' && !name && !element.truncated) return children;
  return [
    {
      role,
      name,
      attributes: attributesOf(element),
      placeholder: normalizeText(element.placeholder ?? '') || undefined,
      url: element.url,
      isActive: hasState(element, 'focused'),
      withheld: isPassword ? 'password' : element.truncated && 'rows',
      unknownStates: (element as LiveElement).unknownStates,
      children,
    },
  ];
}

const asRepeat = (node: AriaNode): AriaNode => ({ ...node, isRepeat: true });

/** An element's own text and its children. Where they say the same, one of the two is a repeat. */
function joinTexts(own: AriaNode[], inside: AriaNode[]): AriaNode[] {
  const said = (nodes: AriaNode[]): string =>
    nodes
      .filter(({ isRepeat }) => !isRepeat)
      .map(({ name, children }) => name.replaceAll(' ', '') || said(children))
      .join('');
  if (own.length === 0 || said(own) !== said(inside)) return [...own, ...inside];
  return inside.every(({ role }) => role === 'text')
    ? [...own, ...inside.map(asRepeat)]
    : [...own.map(asRepeat), ...inside];
}

/** The nodes as they are printed. */
export function withoutRepeats(nodes: readonly AriaNode[]): AriaNode[] {
  return nodes
    .filter(({ isRepeat }) => !isRepeat)
    .map((node) => ({ ...node, children: withoutRepeats(node.children) }));
}

function ownText({ role, value, text, range }: Element): string {
  return (isField(role) ? value : text || value) ?? range?.now.toString() ?? '';
}

function textNodes(text: string): AriaNode[] {
  return text ? [{ role: 'text', name: text, attributes: {}, children: [] }] : [];
}

function attributesOf(element: Element): AriaAttributes {
  const attributes: AriaAttributes = {};
  for (const flag of ARIA_FLAGS) if (hasState(element, flag)) attributes[flag] = 'true';
  if (hasState(element, 'mixed')) attributes[element.role === 'button' ? 'pressed' : 'checked'] = 'mixed';
  if (element.level !== undefined) attributes.level = String(element.level);
  return attributes;
}
