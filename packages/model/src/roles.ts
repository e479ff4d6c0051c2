/** The roles that a tree can hold: ARIA's, plus `window`, `titlebar` and `text`. */
export const ROLES = [
  'alert',
  'alertdialog',
  'application',
  'article',
  'banner',
  'blockquote',
  'button',
  'caption',
  'cell',
  'checkbox',
  'code',
  'columnheader',
  'combobox',
  'complementary',
  'contentinfo',
  'definition',
  'deletion',
  'dialog',
  'document',
  'emphasis',
  'feed',
  'figure',
  'form',
  'generic',
  'group',
  'heading',
  'img',
  'insertion',
  'link',
  'list',
  'listitem',
  'log',
  'main',
  'mark',
  'marquee',
  'math',
  'menu',
  'menubar',
  'menuitem',
  'menuitemcheckbox',
  'menuitemradio',
  'meter',
  'navigation',
  'note',
  'paragraph',
  'progressbar',
  'radio',
  'radiogroup',
  'region',
  'row',
  'rowgroup',
  'rowheader',
  'scrollbar',
  'search',
  'searchbox',
  'separator',
  'slider',
  'spinbutton',
  'status',
  'strong',
  'subscript',
  'superscript',
  'switch',
  'tab',
  'table',
  'tablist',
  'tabpanel',
  'term',
  'text',
  'textbox',
  'time',
  'timer',
  'titlebar',
  'toolbar',
  'tooltip',
  'tree',
  'treegrid',
  'treeitem',
  'window',
] as const;

/** What an element is. */
export type Role = (typeof ROLES)[number];

/** Other names that selectors take. UIA's `Tab` is absent: where the names clash, ARIA's meaning wins. */
const ALIASES = {
  listbox: 'list',
  option: 'listitem',
  grid: 'table',
  gridcell: 'cell',
  image: 'img',
  appbar: 'toolbar',
  calendar: 'group',
  custom: 'generic',
  datagrid: 'table',
  dataitem: 'row',
  edit: 'textbox',
  header: 'row',
  headeritem: 'columnheader',
  hyperlink: 'link',
  pane: 'generic',
  radiobutton: 'radio',
  semanticzoom: 'group',
  spinner: 'spinbutton',
  splitbutton: 'button',
  statusbar: 'status',
  tabitem: 'tab',
  thumb: 'generic',
} as const satisfies Record<string, Role>;

/** A role, or another name for one. */
export type RoleName = Role | keyof typeof ALIASES;

const BY_NAME = new Map<string, Role>([...ROLES.map((role) => [role, role] as const), ...Object.entries(ALIASES)]);

export const ROLE_NAMES: readonly string[] = [...BY_NAME.keys()];

export function roleNamed(name: string): Role | undefined {
  return BY_NAME.get(name.toLowerCase());
}

const KINDS: Partial<Record<Role, readonly Role[]>> = {
  menuitem: ['menuitem', 'menuitemcheckbox', 'menuitemradio'],
  dialog: ['dialog', 'alertdialog'],
  window: ['window', 'dialog', 'alertdialog'],
};

/** The roles that a selector naming `role` matches. */
export function kindsOf(role: Role): readonly Role[] {
  return KINDS[role] ?? [role];
}

const FIELDS = new Set<Role>(['textbox', 'searchbox', 'combobox', 'spinbutton', 'slider']);

/** Whether elements of this role hold a value that the user enters. */
export function isField(role: Role): boolean {
  return FIELDS.has(role);
}

/** Whether a child of the app is a tooltip, or the window of one. */
export const isTooltip = (window: { role: Role; children: { role: Role }[] }): boolean =>
  [window, ...window.children].some(({ role }) => role === 'tooltip');

export const isMenuItem = ({ role }: { role: Role }): boolean => kindsOf('menuitem').includes(role);
