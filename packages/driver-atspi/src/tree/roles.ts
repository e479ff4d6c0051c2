import type { Role } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import type { NativeRole } from '../atspi/protocol.js';

/** Any other native role is `generic`. docs/roles.md shows this table. */
const ROLES: Partial<Record<NativeRole, Role>> = {
  'accelerator label': 'text',
  alert: 'alert',
  animation: 'img',
  article: 'article',
  'block quote': 'blockquote',
  calendar: 'group',
  caption: 'caption',
  'check box': 'checkbox',
  'check menu item': 'menuitemcheckbox',
  'color chooser': 'group',
  'column header': 'columnheader',
  'combo box': 'combobox',
  'content deletion': 'deletion',
  'content insertion': 'insertion',
  'date editor': 'textbox',
  definition: 'definition',
  'description list': 'list',
  'description term': 'term',
  'description value': 'definition',
  dial: 'slider',
  'document email': 'document',
  'document frame': 'document',
  'document presentation': 'document',
  'document spreadsheet': 'document',
  'document text': 'document',
  'document web': 'document',
  editbar: 'textbox',
  entry: 'textbox',
  'file chooser': 'group',
  'font chooser': 'group',
  footer: 'contentinfo',
  form: 'form',
  grouping: 'group',
  header: 'banner',
  heading: 'heading',
  icon: 'img',
  image: 'img',
  'image map': 'img',
  'info bar': 'alert',
  'internal frame': 'group',
  label: 'text',
  landmark: 'region',
  'level bar': 'meter',
  link: 'link',
  list: 'list',
  'list box': 'list',
  'list item': 'listitem',
  log: 'log',
  mark: 'mark',
  marquee: 'marquee',
  math: 'math',
  menu: 'menu',
  'menu bar': 'menubar',
  'menu item': 'menuitem',
  notification: 'alert',
  'page tab': 'tab',
  'page tab list': 'tablist',
  paragraph: 'paragraph',
  'password text': 'textbox',
  'popup menu': 'menu',
  'progress bar': 'progressbar',
  'push button': 'button',
  'push button menu': 'button',
  'radio button': 'radio',
  'radio menu item': 'menuitemradio',
  rating: 'slider',
  'row header': 'rowheader',
  'scroll bar': 'scrollbar',
  separator: 'separator',
  slider: 'slider',
  'spin button': 'spinbutton',
  static: 'text',
  'status bar': 'status',
  subscript: 'subscript',
  superscript: 'superscript',
  switch: 'switch',
  table: 'table',
  'table cell': 'cell',
  'table column header': 'columnheader',
  'table row': 'row',
  'table row header': 'rowheader',
  'tearoff menu item': 'menuitem',
  terminal: 'textbox',
  text: 'textbox',
  timer: 'timer',
  'title bar': 'titlebar',
  'toggle button': 'button',
  'tool bar': 'toolbar',
  'tool tip': 'tooltip',
  tree: 'tree',
  'tree item': 'treeitem',
  'tree table': 'treegrid',
};

/** What an object of a native role may turn into, or bring along, beside its usual role. */
const ALSO: Partial<Record<NativeRole, Role[]>> = {
  panel: ['group', 'radiogroup'],
  label: ['link'],
  landmark: ['banner', 'complementary', 'contentinfo', 'main', 'navigation', 'search'],
  'scroll pane': ['tabpanel'],
  menu: ['menuitem', 'list'],
  'menu item': ['listitem'],
  'page tab': ['tabpanel'],
  tree: ['treegrid'],
  'tree table': ['tree'],
  'document text': ['textbox'],
};

/** What is inside these is only how they are drawn. */
export const LEAVES = new Set<Role>([
  'text',
  'img',
  'separator',
  'scrollbar',
  'slider',
  'spinbutton',
  'progressbar',
  'checkbox',
  'radio',
]);

export function possibleRoles(native: NativeRole): Role[] {
  return [ROLES[native] ?? 'generic', ...(ALSO[native] ?? [])];
}

/** The role of an object inside a window. */
export function roleOf(node: Accessible): Promise<Role> {
  return node.once(roleOf, async () => {
    const native = await node.role();
    const aria = node.peer.toolkit.passesAriaRoles && ALSO[native] ? (await node.attributes())['xml-roles'] : undefined;
    const given = aria && ALSO[native]?.find((role) => role === aria);
    if (given) return given;
    const parent = native.startsWith('menu') && node.parent ? await roleOf(node.parent) : undefined;
    switch (native) {
      case 'panel':
        return (await node.name()) ? 'group' : 'generic';
      case 'menu':
        if (parent === 'combobox') return 'list';
        // GTK has one object for an item and the menu that it opens.
        return parent === 'menubar' || parent === 'menu' || (await node.parent?.role()) === 'menu'
          ? 'menuitem'
          : 'menu';
      case 'menu item':
        return parent === 'list' ? 'listitem' : 'menuitem';
      case 'tree':
      case 'tree table':
        return (await node.implements('Table')) && ((await node.property<number>('Table', 'NColumns')) ?? 1) > 1
          ? 'treegrid'
          : 'tree';
      case 'document text':
        return (await node.states()).has('editable') ? 'textbox' : 'document';
      default:
        return ROLES[native] ?? 'generic';
    }
  });
}

const DIALOGS = new Set<NativeRole>(['dialog', 'file chooser', 'color chooser', 'font chooser']);

export function windowRole(native: NativeRole | undefined, isDialog: boolean): Role {
  if (native === 'alert') return 'alertdialog';
  return isDialog || (native && DIALOGS.has(native)) ? 'dialog' : 'window';
}
