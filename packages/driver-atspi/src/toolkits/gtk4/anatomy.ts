/** GTK 4 builds its controls from widgets, and lists them all. This finds the ones that matter. */
import type { NativeRole } from '../../atspi/protocol.js';
import { classOf } from './names.js';
import type { Widget } from './widget.js';

const BY_CHARACTER = 0;
/** What GTK draws in place of a password's characters, by what the font has. */
const MASKS = new Set(['●', '•', '✱', '✲', '*']);
const LAYOUT = new Set<NativeRole>(['filler', 'panel']);
const DRAWING = new Set<NativeRole>(['label', 'image', 'separator', 'menu']);

/** The controls inside a control, such as the button on a tab: neither its text and icons, nor its popover. */
export async function controlsIn(widget: Widget): Promise<Widget[]> {
  const found = (await widget.parts()).map(async (part) => {
    const role = await part.role();
    if (!LAYOUT.has(role)) return DRAWING.has(role) ? [] : [part];
    // Most are only a mark or a box of labels, which is cheaper to see than whether they are a popover.
    const inner = await controlsIn(part);
    return inner.length > 0 && (await part.isPopover()) ? [] : inner;
  });
  return (await Promise.all(found)).flat();
}

/** The toggle button that a menu button or combo box opens with. */
export async function openerOf(widget: Widget): Promise<Widget | undefined> {
  const role = await widget.role();
  if (role === 'push button') return (await widget.part('push button')) ?? widget.part('toggle button');
  if (role !== 'combo box') return undefined;
  const controls = await controlsIn(widget);
  return controls[(await Promise.all(controls.map((control) => control.role()))).findLastIndex(isButton)];
}

function isButton(role: NativeRole): boolean {
  return role === 'push button' || role === 'toggle button';
}

export async function isExpander(widget: Widget): Promise<boolean> {
  const [role, states] = await Promise.all([widget.role(), widget.states()]);
  return role === 'push button' && states.has('expandable') && (await widget.actionNames())[0] === 'activate';
}

/** An expander's title, then what it has opened. */
export async function insideExpander(widget: Widget): Promise<Widget[]> {
  return (await (await widget.parts())[0]?.parts()) ?? [];
}

/** Its popovers that are open. Closed ones are not listed. */
export async function popoversOf(widget: Widget): Promise<Widget[]> {
  const parts = await widget.parts();
  const layers = await Promise.all(parts.map(async (part) => (await part.isPopover()) || isTooltip(part)));
  return parts.filter((_, at) => layers[at]);
}

export const isTooltip = async (widget: Widget): Promise<boolean> => (await classOf(widget)) === 'GtkTooltipWindow';

/** Whether it is a list, grid or column view, which have widgets for only some of their items. */
export async function isItemView(widget: Widget): Promise<boolean> {
  const role = await widget.role();
  if (role === 'tree table') return true;
  if (role !== 'list' && role !== 'table') return false;
  // The actions of a view that is disabled have no names. A list box has none of its own.
  return (await widget.actionNames()).some((name) => name === 'list.select-all' || name === '');
}

/** These draw their items themselves, and tell accessibility nothing of them. */
const OPAQUE_VIEWS = new Map<string | undefined, NativeRole>([
  ['GtkTreeView', 'table'],
  ['GtkIconView', 'list'],
]);

export async function opaqueRole(widget: Widget): Promise<NativeRole | undefined> {
  return (await widget.role()) === 'filler' ? OPAQUE_VIEWS.get(await classOf(widget)) : undefined;
}

/** A choice in the list of the older kind of combo box, which draws its text and does not name it. */
export async function isDrawnChoice(widget: Widget): Promise<boolean> {
  const [first] = (await classOf(widget)) === 'GtkGizmo' ? await widget.parts() : [];
  return first !== undefined && (await classOf(first)) === 'GtkCellView';
}

/** What makes an item of a list, or the first cell of a row, an item of a tree. */
export async function treeExpanderIn(item: Widget | undefined): Promise<Widget | undefined> {
  const [first] = (await item?.parts()) ?? [];
  const role = await first?.role();
  if (role === 'table cell') return treeExpanderIn(first);
  const mayBe = role === 'panel' || role === 'push button';
  return mayBe && (await first?.actionNames())?.includes('listitem.expand') ? first : undefined;
}

/** A plain entry that hides its text has no role or state to say so, but its layout holds the mask. */
export async function isMasked(entry: Widget): Promise<boolean> {
  if ((await entry.states()).has('multi line') || !(await entry.textLength())) return false;
  const drawn = (await entry.ask<string>('Text', 'GetStringAtOffset', 'iu', 0, BY_CHARACTER)) ?? '';
  return MASKS.has(drawn) && (await entry.ask<number>('Text', 'GetCharacterAtOffset', 'i', 0)) !== drawn.codePointAt(0);
}

/** The widget that holds a scroll bar's value. */
export async function rangeIn(bar: Widget): Promise<Widget> {
  return (await bar.implements('Value')) ? bar : ((await bar.parts())[0] ?? bar);
}

/** The widget whose area a scrolled pane shows: of a column view, the rows below the header. */
export async function pageOf(pane: Widget): Promise<Widget | undefined> {
  const [content] = await pane.parts();
  return (await content?.role()) === 'tree table' ? content?.part('list') : content;
}
