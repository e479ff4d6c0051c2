import { type Element, hasState, isMenuItem, type LiveElement } from '@paneproof/model';
import { isTextField, isWindow } from '../kinds.js';
import type { AuditTree } from '../tree.js';
import { standard, type Toolkit } from './toolkit.js';

const STOCK_CHOOSERS = new Set(['file chooser', 'color chooser', 'font chooser']);
/** GTK 4 builds these from parts that it gives the app no hold on. */
const SEALED =
  /^Gtk(Video|MediaControls|Calendar|EmojiChooser|(Color|Scale|Volume)Button|(File|Color|Font|App)Chooser(Widget|Dialog)|AboutDialog)$/;
/** The style of a title bar's buttons keeps them within this of its top. */
const TITLE_BAR_HEIGHT = 60;
const WINDOW_BUTTONS = new Set(['Minimize', 'Maximize', 'Restore', 'Close']);

/** GTK translates their names, but in any language they share a box of their own and take no focus. */
function isWindowButton(button: Element, tree: AuditTree): boolean {
  const [box, frame] = [tree.parent(button), tree.window(button).bounds];
  if (button.role !== 'button' || !box || !frame || !button.bounds) return false;
  if (button.bounds.y - frame.y > TITLE_BAR_HEIGHT * tree.scale || !isWindow(tree.container(button) ?? button))
    return false;
  const isLikeOne = (each: Element): boolean =>
    isSeparator(each) || (each.role === 'button' && each.name !== '' && !hasState(each, 'focusable'));
  return WINDOW_BUTTONS.has(button.name) || (box.children.some(isSeparator) && box.children.every(isLikeOne));
}

const isSeparator = ({ role }: Element): boolean => role === 'separator';

function inactiveWindow(element: Element, tree: AuditTree): string | undefined {
  const { window } = tree.window(element) as LiveElement;
  const isDimmed = window !== undefined && window.kind !== 'popup' && !window.active;
  return isDimmed ? 'GTK may dim a window that is not active, so audit it in front.' : undefined;
}

const gtk: Toolkit = {
  ...standard,
  isBuiltIn: (element, tree) =>
    standard.isBuiltIn(element, tree) ||
    STOCK_CHOOSERS.has(element.nativeRole) ||
    // GTK 3's colour editor is a plain grid around its plane and its scales.
    element.children.filter(({ nativeRole }) => nativeRole === 'color chooser').length > 1 ||
    SEALED.test(element.className ?? '') ||
    isWindowButton(element, tree) ||
    // An entry's icon is named after its picture.
    (element.role === 'img' && isTextField(tree.parent(element) ?? element)),
  leavesEditorsByControlTab: true,
  doubt: { 'text-contrast': inactiveWindow },
  accents: [0x3584e4],
  // A popover is a child of the window, beside the title bar and the content.
  floats: (element, tree) => tree.parent(element) === tree.window(element),
};

export const gtk3: Toolkit = {
  ...gtk,
  exempt: {
    // The focus goes to a button inside it, which is not in the tree.
    'control-focusable': ({ role }) => role === 'combobox',
    // A notebook whose tabs are not shown still lists them.
    'name-missing': ({ role, bounds }) => role === 'tab' && !bounds,
  },
  remedies: {
    name: 'In GTK 3: widget.get_accessible().set_name().',
    label: 'In GTK 3: label.set_mnemonic_widget(field), or field.get_accessible().set_name().',
    role: 'In GTK 3: widget.get_accessible().set_role().',
    focus: 'In GTK 3: widget.set_can_focus(True).',
    order: 'In GTK 3 the order follows the layout, unless set_focus_chain() changes it.',
  },
};

export const gtk4: Toolkit = {
  ...gtk,
  exempt: {
    'action-missing': (element) => ['checkbox', 'radio', 'combobox'].includes(element.role) || isMenuItem(element),
    // Before 4.10 a radio button is a check box, and Tab stops at only one of a group.
    'keyboard-unreachable': ({ role }) => role === 'checkbox',
  },
  doubt: { ...gtk.doubt, 'target-size': () => 'GTK 4 gives sizes without the padding, so measure it.' },
  remedies: {
    name: 'In GTK 4: gtk_accessible_update_property() with GTK_ACCESSIBLE_PROPERTY_LABEL.',
    label: 'In GTK 4: gtk_accessible_update_relation() with GTK_ACCESSIBLE_RELATION_LABELLED_BY.',
    role: 'In GTK 4: gtk_widget_class_set_accessible_role().',
    focus: 'In GTK 4: gtk_widget_set_focusable().',
  },
};
