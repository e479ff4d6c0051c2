/** GTK 4 gives a widget's own states and no more: each is "visible", and enabled even inside a disabled one. */
import { type NativeRole, type NativeState, RELATION } from '../../atspi/protocol.js';
import { isItemView, opaqueRole, openerOf, popoversOf, treeExpanderIn } from './anatomy.js';
import { nameOf } from './names.js';
import type { Widget } from './widget.js';

export type Changes = Partial<Record<NativeState, boolean>>;

/** A popover does not show until its window has been found, since only that tells where it is. */
export async function isDrawn(widget: Widget, { isLifted }: { isLifted: boolean }): Promise<boolean> {
  return (await widget.isMapped()) && (isLifted || !(await widget.isPopover()));
}

/** The states that its role promises, and that GTK leaves to its parts or leaves out. */
export async function implied(widget: Widget, role: NativeRole): Promise<Changes> {
  switch (role) {
    case 'list':
    case 'tree':
    case 'table':
      return { 'manages descendants': (await isItemView(widget)) || (await opaqueRole(widget)) !== undefined };
    case 'combo box':
    case 'push button': {
      const opener = await (await openerOf(widget))?.states();
      if (!opener) return {};
      const expanded = (await popoversOf(widget)).length > 0;
      return { expandable: true, expanded, focusable: opener.has('focusable'), focused: opener.has('focused') };
    }
    case 'menu item': {
      const expandable = (await widget.related(RELATION.controllerFor)).length > 0;
      return expandable ? { expandable, expanded: (await popoversOf(widget)).length > 0 } : {};
    }
    case 'list item':
    case 'tree item':
    case 'table cell': {
      const expander = role === 'list item' ? undefined : await (await treeExpanderIn(widget))?.states();
      return {
        selectable: true,
        ...(expander && { expandable: expander.has('expandable'), expanded: expander.has('expanded') }),
        ...(expander?.has('focused') && { focused: true }),
      };
    }
    default:
      return {};
  }
}

/** The names of the pages of a menu that slide in, each of which starts with its name as the way back. */
export async function slidingPages(widget: Widget): Promise<string[]> {
  const names = (await widget.parts()).map(async (part) => {
    const role = await part.role();
    if (role !== 'panel' && role !== 'scroll pane' && role !== 'filler') return [];
    if (await part.isMapped()) return slidingPages(part);
    const back = await firstItem(part);
    return back ? [await nameOf(back, 'menu item')] : [];
  });
  return (await Promise.all(names)).flat();
}

async function firstItem(widget: Widget): Promise<Widget | undefined> {
  const [first] = await widget.parts();
  return !first || (await first.role()) === 'menu item' ? first : firstItem(first);
}

/** A popover that has taken the keyboard closes on a press outside it, and swallows that press. */
export async function holdsFocus(widget: Widget): Promise<boolean> {
  if ((await widget.states()).has('focused')) return true;
  return (await Promise.all((await widget.parts()).map(holdsFocus))).includes(true);
}
