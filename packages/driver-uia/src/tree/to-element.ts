/** The one mapping from UI Automation's properties to elements, for live apps and saved trees alike. */
import {
  CONTAINER_ROLES,
  cutText,
  hasState,
  intersect,
  isField,
  type LiveElement,
  type NativeWindow,
  type Role,
  type TreeView,
} from '@paneproof/model';
import { withoutParts } from './composites.js';
import { contentOf, detailsOf, scrollOf } from './content.js';
import { inputHintsOf } from './input-hints.js';
import { ariaProperty, boundsOf, isType, typeOf, type UiaNode, withProperties } from './node.js';
import { isChildWindow, isTable, roleOf } from './roles.js';
import { actionsOf, statesOf, unknownStatesOf } from './states.js';
import { shapeContainer, syntheticParent } from './tables.js';
import { adjustWin32 } from './toolkits/win32.js';
import { adjustWinForms } from './toolkits/winforms.js';
import { adjustXaml, isXaml } from './toolkits/xaml.js';
import { inside, type Surroundings, visibilityOf } from './visibility.js';

export interface MappingOptions {
  /** Without one, the tree has the shape that it has on every toolkit. */
  view?: TreeView;
  /** The name of the element with this key. */
  nameOf(key: string): string | undefined;
}

interface Parent {
  node: UiaNode;
  role: Role;
  around: Surroundings;
  /** How many tree items it is inside, itself included. */
  level: number;
  /** Whether it is a disabled container, or an item of one. */
  disablesItems?: boolean;
}

const BLOCKED =
  'UI Automation does not answer while the handler of an accessibility action shows a dialog, and Win32 does not ' +
  'show every control as what it is. Open the dialog with real input.';
const ITEM_ROLES = new Set<Role>(['row', 'cell', 'columnheader', 'rowheader', 'listitem', 'treeitem']);
const POPUP_ROLES = new Set<Role>(['menu', 'list', 'tooltip']);
/** Their children are other items or a page, whose text is not theirs. */
const NAMED_BY_CAPTION = new Set<Role>(['treeitem', 'menuitem', 'menuitemcheckbox', 'menuitemradio']);
const SHOWN: Surroundings = { visibility: 'shown', collapsed: false };

/** A child of the app. A saved tree has no `window`, and may start anywhere inside one. */
export function toTopLevel(node: UiaNode, window: NativeWindow | undefined, options: MappingOptions): LiveElement {
  const shaped = shape(node, options.view);
  const around: Surroundings = window?.state === 'minimized' ? { ...SHOWN, visibility: 'hidden' } : SHOWN;
  // Win32 has said that the window is shown, and it knows better than a provider that is still starting up.
  const source = window ? withProperties(shaped, { IsOffscreen: false }) : shaped;
  const own = toElement(source, topLevelRole(shaped, window), { around, level: 0 }, options);
  if (!window) return own;

  // A menu, list or tooltip is its own window here, and stands inside one on other platforms.
  const element = POPUP_ROLES.has(own.role)
    ? { ...syntheticParent(`${own.key}/window`, 'window', [own]), actions: [] }
    : own;
  element.window = window;
  element.name = window.title || element.name;
  // Win32 and WinForms keep a tooltip apart from its control.
  if (window.kind !== 'popup' && node.properties.FrameworkId !== 'WPF') element.omits = ['title'];
  // Its list of files may hide their extensions.
  if (element.role === 'dialog') element.input = { takesQuotedPaths: true };
  if (window.state === 'minimized') return element;
  element.bounds = window.bounds;
  if (own.role !== 'tooltip' && !hasContent(own)) element.opaque = true;
  return element;
}

function topLevelRole(node: UiaNode, window: NativeWindow | undefined): Role {
  const role = roleOf(node);
  if (window ? window.kind === 'popup' && POPUP_ROLES.has(role) : !isType(node, 'Window')) return role;
  const { IsDialog, WindowIsModal, ClassName } = node.properties;
  const isDialog = window?.kind === 'dialog' || IsDialog || WindowIsModal || ClassName === '#32770';
  return isDialog ? 'dialog' : 'window';
}

/** Windows gives every window a title bar and a pane for each child window, whatever its app does. */
function hasContent({ children }: LiveElement): boolean {
  return children.some((child) => (child.role === 'generic' ? hasContent(child) : child.role !== 'titlebar'));
}

function shape(node: UiaNode, view: TreeView | undefined): UiaNode {
  const filtered = { ...node, children: childrenInView(node, view) };
  return view ? filtered : withoutParts(adjustWinForms(adjustXaml(adjustWin32(filtered))));
}

function isInView(node: UiaNode, view: TreeView | undefined): boolean {
  const { IsControlElement = true, IsContentElement = true, IsKeyboardFocusable, Name } = node.properties;
  if (view === 'content') return IsControlElement && IsContentElement;
  if (view === 'control' || IsControlElement) return IsControlElement;
  // Qt and AccessKit leave some real controls out of the control view, and XAML the texts of its templates.
  return view === 'raw' || Boolean(IsKeyboardFocusable || Name || node.properties.IsScrollPatternAvailable);
}

/** The children of an element that is left out take its place. */
function childrenInView(node: UiaNode, view: TreeView | undefined): UiaNode[] {
  return node.children.flatMap((child) => (isInView(child, view) ? child : childrenInView(child, view)));
}

function toElement(
  node: UiaNode,
  role: Role,
  above: Pick<Parent, 'around' | 'level' | 'disablesItems'>,
  options: MappingOptions,
): LiveElement {
  const { properties } = node;
  const visibility = visibilityOf(node, role, above.around);
  const level = above.level + (role === 'treeitem' ? 1 : 0);
  const label = (properties.LabeledBy !== undefined && options.nameOf(properties.LabeledBy)?.trim()) || undefined;
  const isCell = role === 'cell' || role === 'columnheader';
  const element: LiveElement = {
    key: node.key,
    role,
    name: cutText(properties.Name?.trim()) || (isField(role) && label) || '',
    nativeRole: typeOf(node),
    label,
    singleLine: node.singleLine ?? (ariaProperty(node, 'multiline') === 'false' || undefined),
    passwordLength: node.passwordLength,
    tellsValueOnceOpened: (node.hasUnknownValue && isXaml(node)) || undefined,
    incomplete: node.incomplete && BLOCKED,
    input: inputHintsOf(node, role),
    ...contentOf(node, role),
    ...detailsOf(node, role),
    row: isCell ? properties.GridItemRow : node.index,
    column: isCell ? properties.GridItemColumn : undefined,
    bounds: boundsOf(node),
    viewport: above.around.viewport,
    scroll: scrollOf(node),
    states: [...statesOf(node, role), ...(visibility === 'shown' ? [] : [visibility])],
    unknownStates: unknownStatesOf(node),
    actions: actionsOf(node, role),
    children: [],
  };
  if (role === 'treeitem') element.level ??= level;
  if (isChildWindow(node, role)) element.isChildWindow = true;
  // An item that is read on its own, or by messages, does not say that its container is disabled.
  const inherits = above.disablesItems && ITEM_ROLES.has(role);
  if (inherits && !hasState(element, 'disabled')) element.states.push('disabled');
  const disablesItems = inherits || (CONTAINER_ROLES.includes(role) && hasState(element, 'disabled'));

  const parent: Parent = { node, role, level, disablesItems, around: inside(node, visibility, above.around) };
  element.children = node.children.flatMap((each) => {
    const shaped = shape(each, options.view);
    const child = toElement(shaped, roleOf(shaped, parent), parent, options);
    return child.role === 'tab' && !options.view ? withPageBeside(child) : child;
  });
  if (NAMED_BY_CAPTION.has(role) && element.children.length > 0) element.text ??= element.name;
  if (!options.view && (isTable(role) || role === 'list' || role === 'tree')) shapeContainer(element, node);
  else if (node.partial) element.truncated = true;
  return element;
}

/** XAML puts the page inside its tab. What lies within the tab's own bounds is its caption. */
function withPageBeside(tab: LiveElement): LiveElement[] {
  const { bounds } = tab;
  const isOnPage = ({ bounds: box }: LiveElement): boolean => !box || !bounds || !intersect(box, bounds);
  const page = tab.children.filter(isOnPage);
  if (page.length === 0) return [tab];
  const panel = { ...syntheticParent(`${tab.key}/page`, 'tabpanel', page), name: tab.name, actions: [] };
  return [{ ...tab, children: tab.children.filter((child) => !isOnPage(child)) }, panel];
}
