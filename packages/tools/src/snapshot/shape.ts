/** Chooses what a snapshot shows of a tree, and counts what that leaves out. */
import { type Element, hasState, isField, isLayout, kindsOf, type Role, type TreeView } from '@paneproof/model';

/** An element in a snapshot. */
export interface Shown {
  element: Element;
  children: Shown[];
  /** How many children a limit or the skeleton has left out. */
  cut: number;
}

export interface Shape {
  interactive?: boolean;
  compact?: boolean;
  skeleton?: boolean;
  /** Only for a platform without views of its own. */
  view?: TreeView;
  /** False leaves out what is hidden. */
  hidden?: boolean;
  /** Whether panes that only group others stay. */
  layout: boolean;
}

const CONTROLS = new Set<Role>([
  ...kindsOf('menuitem'),
  'button',
  'checkbox',
  'radio',
  'switch',
  'link',
  'tab',
  'listitem',
  'treeitem',
  'cell',
  'columnheader',
]);
const USER_ACTIONS = new Set(['invoke', 'toggle', 'select', 'expand', 'collapse', 'setValue']);
/** UI Automation leaves these out of its content view. */
const DECORATION = new Set<Role>(['scrollbar', 'separator', 'titlebar']);
const ITEMS = new Set<Role>(['row', 'listitem']);

function isInteractive({ role, actions }: Element): boolean {
  return CONTROLS.has(role) || isField(role) || (role !== 'row' && actions.some((action) => USER_ACTIONS.has(action)));
}

/** Decoration, a container without a name, or a text that only repeats what its parent or the field beside it is called. */
function addsNothing(element: Element, parent: Element): boolean {
  const { role, name, text, value, truncated } = element;
  if (isInteractive(element) || truncated || role === 'row') return false;
  if (DECORATION.has(role)) return true;
  const said = (name || text || value || '').replace(/:$/, '').trim();
  const isEcho = (other: Element): boolean => other !== element && other.name.replace(/:$/, '').trim() === said;
  return (
    !said || (role === 'text' && (isEcho(parent) || parent.children.some((each) => isField(each.role) && isEcho(each))))
  );
}

/** The top element always stays. What is inside one that goes moves up to its place. */
export function shape(top: Element, options: Shape): Shown {
  const stays = (element: Element, parent: Element): boolean => {
    if (element.role === 'application' || kindsOf('window').includes(element.role)) return true;
    if (isLayout(element) && !options.layout) return false;
    if (options.view === 'content' && DECORATION.has(element.role)) return false;
    if (options.interactive && !isInteractive(element) && !element.truncated) return false;
    return !(options.compact && addsNothing(element, parent));
  };
  const inside = (parent: Element): Shown[] =>
    parent.children
      .filter((child) => options.hidden !== false || !hasState(child, 'hidden'))
      .flatMap((child) =>
        stays(child, parent) ? [{ element: child, children: inside(child), cut: 0 }] : inside(child),
      );
  const shown = { element: top, children: inside(top), cut: 0 };
  return options.skeleton ? toSkeleton(shown) : shown;
}

/** Only what holds others, each with the number of its children. */
function toSkeleton({ element, children }: Shown): Shown {
  const kept = children.filter((child) => child.children.length > 0 && !ITEMS.has(child.element.role));
  return { element, children: kept.map(toSkeleton), cut: children.length - kept.length };
}

export function sizeOf({ children }: Shown): number {
  return children.reduce((sum, child) => sum + 1 + sizeOf(child), 0);
}

/** All below `top`, level by level, so that a limit takes the details and leaves the overview. */
export function byLevel(top: Shown, deepest = Number.POSITIVE_INFINITY): Shown[] {
  const levels: Shown[][] = [];
  for (let level = top.children; level.length > 0 && levels.length < deepest; ) {
    levels.push(level);
    level = level.flatMap(({ children }) => children);
  }
  return levels.flat();
}

export function keepOnly(top: Shown, kept: ReadonlySet<Shown>): Shown {
  const children = top.children.filter((child) => kept.has(child));
  return {
    element: top.element,
    children: children.map((child) => keepOnly(child, kept)),
    cut: top.cut + top.children.length - children.length,
  };
}
