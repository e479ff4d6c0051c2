import { type Element, flatten, hasState } from '@paneproof/model';
import { isTextField } from '../kinds.js';
import type { AuditTree } from '../tree.js';
import { standard, type Toolkit } from './toolkit.js';

/** In logical pixels. */
const DOCK_TITLE_HEIGHT = 16;
const OVERFLOW_WIDTH = 16;
/** Back, forward, up, new folder, and the two views. */
const FILE_DIALOG_TOOLS = 6;

/** A tab bar's arrows and crosses, and a line edit's clear button. */
function isInnerButton(element: Element, tree: AuditTree): boolean {
  const parent = tree.parent(element);
  return element.role === 'button' && parent !== undefined && (parent.role === 'tablist' || isTextField(parent));
}

/** The thin button at the end of a tool bar that is too short. Qt makes it before any of the app's. */
function isOverflowButton(button: Element, tree: AuditTree): boolean {
  const [bar, { name, description, bounds }] = [tree.parent(button), button];
  if (bar?.role !== 'toolbar' || bar.children[0] !== button || name || description || !bounds) return false;
  return Math.min(bounds.width, bounds.height) < OVERFLOW_WIDTH * tree.scale;
}

/** The buttons in the title of a dock, which is a frame with a name. */
function isDockButton(button: Element, tree: AuditTree): boolean {
  const dock = tree.parent(button);
  if (button.role !== 'button' || dock?.nativeRole !== 'internal frame' || !dock.name) return false;
  const depth = (button.bounds?.y ?? 0) - (dock.bounds?.y ?? 0);
  return !hasState(button, 'focusable') && depth < DOCK_TITLE_HEIGHT * tree.scale;
}

/** QFileDialog gives no class, and its names are translated, but its make-up is its own. */
function isFileDialog({ children }: Element): boolean {
  const countOf = (wanted: string): number => children.filter(({ nativeRole }) => nativeRole === wanted).length;
  const places = children.find(({ nativeRole }) => nativeRole === 'split pane')?.children ?? [];
  const hasViews =
    places.some((each) => each.role === 'list') &&
    places.flatMap(flatten).some((each) => each.nativeRole === 'layered pane');
  return hasViews && countOf('combo box') >= 2 && countOf('push button') + countOf('check box') >= FILE_DIALOG_TOOLS;
}

export const qt: Toolkit = {
  ...standard,
  isBuiltIn: (element, tree) =>
    standard.isBuiltIn(element, tree) ||
    isInnerButton(element, tree) ||
    isOverflowButton(element, tree) ||
    isDockButton(element, tree) ||
    (element.role === 'dialog' && isFileDialog(element)),
  exempt: {
    // A progress bar that has not started, or has been reset, is one below its minimum.
    'range-invalid': ({ role, range }) => role === 'progressbar' && range !== undefined && range.now === range.min - 1,
  },
  doubt: {
    'focus-visible'(element, tree) {
      if (hasState(element, 'offscreen')) return 'A Qt scroll area follows only a focus that moves within it.';
      const mayBeDefault = element.role === 'button' && tree.window(element).role !== 'window';
      return mayBeDefault ? "Qt draws a dialog's default button that way all the time." : undefined;
    },
  },
  remedies: {
    name: 'In Qt: setAccessibleName().',
    label: 'In Qt: label->setBuddy(field), or setAccessibleName() on any field but a combo box.',
    role: 'In Qt: install a QAccessibleInterface for the class.',
    focus: 'In Qt: setFocusPolicy(Qt::StrongFocus).',
    order: 'In Qt: QWidget::setTabOrder().',
    trap: 'In Qt: setTabChangesFocus(true) on a text edit, setTabKeyNavigation(false) on a table.',
  },
  accents: [0x308cc6],
  clipsChildren: true,
};
