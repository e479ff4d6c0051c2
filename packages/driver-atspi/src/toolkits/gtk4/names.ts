/** GTK 4.8 names a widget after its class if nothing else does, and joins every label that it has into one name. */
import { type NativeRole, RELATION } from '../../atspi/protocol.js';
import { wholeText } from '../../tree/text.js';
import { isRecent } from './version.js';
import { Widget } from './widget.js';

const CLASS_OF_A_LIBRARY = /^(Gtk|Adw|Gjs_|Vte|WebKit)[A-Za-z_]+$|^[\w.]+\+[A-Z]\w+$/;
const CLASS_OF_AN_APP =
  /^([A-Z][a-z0-9]+)+(Area|Bar|Box|Button|Dialog|Entry|Image|Label|List|Page|Popover|Row|Switcher|View|Widget|Window)$/;
const ANY_CLASS = /^([A-Z]+[a-z0-9]+){2,}$/;
/** Without a label of their own, these are called by the text that they show. */
export const NAMED_BY_TEXT = new Set<NativeRole>([
  'push button',
  'toggle button',
  'link',
  'check box',
  'table column header',
]);

/** The class's name, where GTK has given that for the widget's. */
export async function classOf(widget: Widget): Promise<string | undefined> {
  const [name, role] = await Promise.all([widget.name(), widget.role()]);
  if (isRecent(widget.peer)) return undefined;
  if (role === 'label') return name === 'GtkLabel' && !(await widget.textLength()) ? name : undefined;
  const isClass =
    CLASS_OF_A_LIBRARY.test(name) || CLASS_OF_AN_APP.test(name) || (role === 'filler' && ANY_CLASS.test(name));
  return isClass ? name : undefined;
}

/** The label in a frame's top edge. */
export async function titleOf(frame: Widget): Promise<Widget | undefined> {
  const role = await frame.role();
  if (role !== 'grouping' && (role !== 'filler' || (await classOf(frame)) !== 'GtkFrame')) return undefined;
  const [first, second] = await frame.parts();
  return second && (await first?.role()) === 'label' ? first : undefined;
}

export async function nameOf(widget: Widget, role: NativeRole): Promise<string> {
  // Each of a notebook's tabs is called "Tab", and their bar "Tab list".
  if (role === 'page tab') return (await textIn(widget)) || ownName(widget);
  if (role === 'page tab list') return (await widget.implements('Action')) ? '' : labelOf(widget);
  if (role === 'label') return (await classOf(widget)) ? '' : widget.name();
  const name = await widget.name();
  if (name && !(await classOf(widget))) return ownName(widget);
  if (role.endsWith('menu item')) return labelOf(widget);
  if (!NAMED_BY_TEXT.has(role)) return (await (await titleOf(widget))?.name()) ?? '';
  // A button that shows only an icon goes by its tooltip, as in a web page.
  return (await textIn(widget)) || ((await widget.description()) ?? '');
}

async function ownName(widget: Widget): Promise<string> {
  const name = (await classOf(widget)) ? '' : await widget.name();
  const isJoined = name.includes(' ') && name !== (await (await widget.part('label'))?.name());
  const label = isJoined ? await labelOf(widget) : '';
  const own = label && name.endsWith(` ${label}`) ? name.slice(0, -label.length - 1) : name;
  if (!own.includes('_')) return own;
  const plain = own.replace(/_(.)/gu, '$1');
  return plain === label || plain === (await textIn(widget)) ? plain : own;
}

async function labelOf(widget: Widget): Promise<string> {
  const labels = await widget.related(RELATION.labelledBy);
  // A label that is only for show has a text, and in recent versions no name.
  const texts = labels.map(async ({ path }) => {
    const label = Widget.beside(widget, path);
    return (await label.name()) || wholeText(label);
  });
  return (await Promise.all(texts)).join(' ');
}

/** What the labels inside it say, but not those of its popover or of a page that does not show. */
export async function textIn(widget: Widget): Promise<string> {
  const [parts, isMapped] = await Promise.all([widget.parts(), widget.isMapped()]);
  const texts = parts.map(async (part) => {
    const role = await part.role();
    if (role === 'image' || (isMapped && !(await part.isMapped())) || (await part.isPopover())) return '';
    return role !== 'label' ? textIn(part) : (await classOf(part)) ? '' : part.name();
  });
  return (await Promise.all(texts)).filter(Boolean).join(' ');
}
