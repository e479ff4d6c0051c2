import { intersect, type Rect } from '@paneproof/model';
import { Accessible, Gone } from '../../atspi/accessible.js';
import type { Interface, NativeRole, StateSet } from '../../atspi/protocol.js';
import type { Request } from '../../dbus/connection.js';
import { actionsOf, type WidgetAction } from './actions.js';
import {
  controlsIn,
  insideExpander,
  isDrawnChoice,
  isExpander,
  isItemView,
  isMasked,
  isTooltip,
  opaqueRole,
  openerOf,
  pageOf,
  rangeIn,
  treeExpanderIn,
} from './anatomy.js';
import { nextFrame } from './clock.js';
import { classOf, NAMED_BY_TEXT, nameOf, textIn, titleOf } from './names.js';
import { rowsOf } from './rows.js';
import { type Changes, holdsFocus, implied, isDrawn, slidingPages } from './states.js';
import { isRecent } from './version.js';
import { Widget } from './widget.js';

/** Their labels and icons are their name and picture, and no elements of their own. */
const DRAWN = new Set<NativeRole>([
  'push button',
  'toggle button',
  'link',
  'combo box',
  'menu item',
  'check menu item',
  'radio menu item',
  'page tab',
  'table column header',
  'text',
  'entry',
  'password text',
]);

const PANES = new Set<NativeRole>(['panel', 'filler', 'scroll pane']);
/** Before 4.10 a placeholder is the one attribute that tells anything, and nothing is typed into these. */
const WITHOUT_PLACEHOLDER = new Set<NativeRole>([
  'label',
  'image',
  'separator',
  'filler',
  'panel',
  'push button',
  'check box',
  'slider',
  'scroll bar',
  'scroll pane',
  'page tab',
]);

/** A widget, described as the other toolkits would describe it. */
export class Gtk4Accessible extends Accessible {
  declare readonly parent: Gtk4Accessible | undefined;
  #widget: Promise<Widget> | undefined;
  /** Set on a column's header, to which GTK 4.8 gives no role. */
  isHeader = false;

  widget(): Promise<Widget> {
    this.#widget ??= this.#find();
    return this.#widget;
  }

  /** A widget inside this one, as its child. */
  adopt(widget: Widget): Gtk4Accessible {
    const child = Accessible.at(this.peer, widget.route, this, this.signal) as Gtk4Accessible;
    child.#widget = Promise.resolve(widget);
    return child;
  }

  /** Only its table knows it for a header, and is not asked when it alone is read again. */
  override renew(...args: Parameters<Accessible['renew']>): Accessible {
    return Object.assign(super.renew(...args), { isHeader: this.isHeader });
  }

  override role(): Promise<NativeRole> {
    return this.once('role', async () => {
      const widget = await this.widget();
      const role = await widget.role();
      if (this.isHeader) return 'table column header';
      switch (role) {
        case 'filler':
          if (await isTooltip(widget)) return 'tool tip';
          if (await isDrawnChoice(widget)) return 'list item';
          return (await titleOf(widget)) ? 'panel' : ((await opaqueRole(widget)) ?? role);
        case 'push button':
          return (await widget.states()).has('pressed') ? 'toggle button' : role;
        case 'check box':
          return (await widget.ask<string>('Accessible', 'GetRoleName')) === 'switch' ? 'switch' : role;
        case 'text':
          return (await isMasked(widget)) ? 'password text' : role;
        case 'grouping':
          return 'panel';
        case 'tree table':
          return 'table';
        // A flow box or grid view has no rows.
        case 'table':
          return 'list';
        case 'list':
          return (await isItemView(widget)) && (await treeExpanderIn((await widget.parts())[0])) ? 'tree' : role;
        case 'list item':
        case 'table cell': {
          const container = await this.parent?.role();
          return container === 'tree' ? 'tree item' : container === 'list' ? 'list item' : role;
        }
        default:
          return role;
      }
    });
  }

  override states(): Promise<StateSet> {
    return this.once('states', async () => {
      const [widget, role] = await Promise.all([this.widget(), this.role()]);
      if (!this.parent) return (await widget.states()).with({ showing: true });
      const [own, showing, sensitive, ...more] = await Promise.all([
        widget.states(),
        this.#isShowing(),
        this.#isSensitive(),
        implied(widget, role),
        this.#statesFromAround(widget, role),
      ]);
      const visible = showing || (await this.#isScrolledAway());
      const invalid = own.has('invalid') || own.has('invalid entry');
      return own.with(
        Object.assign({ showing, visible, sensitive, enabled: sensitive, 'invalid entry': invalid }, ...more),
      );
    });
  }

  override name(): Promise<string> {
    return this.once('name', async () => {
      const [widget, role] = await Promise.all([this.widget(), this.role()]);
      const [title] = (await classOf(widget)) && (await isExpander(widget)) ? await insideExpander(widget) : [];
      const name = await (title ? textIn(title) : nameOf(widget, role));
      // A frame's title also labels what is in it, which would have that name a second time, or in place of its own.
      const mayBorrow = PANES.has(role) || (NAMED_BY_TEXT.has(role) && (await this.parent?.role()) === 'panel');
      if (!mayBorrow || !name || name !== (await this.parent?.name())) return name;
      return PANES.has(role) ? '' : textIn(widget);
    });
  }

  override async description(): Promise<string | undefined> {
    return (await this.widget()).description();
  }

  /** Before 4.10 it is empty for every widget. */
  override id(): Promise<string | undefined> {
    return isRecent(this.peer) ? super.id() : Promise.resolve(undefined);
  }

  override async attributes(): Promise<Record<string, string>> {
    const widget = await this.widget();
    const isMute = !isRecent(this.peer) && WITHOUT_PLACEHOLDER.has(await widget.role());
    const [attributes, className] = await Promise.all([isMute ? {} : super.attributes(), classOf(widget)]);
    // A button with only an icon is called after that.
    const isOwn = className !== 'GtkImage' || (await this.role()) === 'image';
    return className && isOwn ? { ...attributes, class: className } : attributes;
  }

  override children(): Promise<Accessible[]> {
    return this.once('children', async () => {
      const [widget, role] = await Promise.all([this.widget(), this.role()]);
      let parts = await widget.parts();
      if (await isExpander(widget)) parts = (await insideExpander(widget)).slice(1);
      else if (role === 'tree item' || role === 'table cell') {
        const expander = await treeExpanderIn(widget);
        const arrow = await expander?.part('push button');
        parts = (await (expander ?? widget).parts()).filter((part) => part !== arrow);
      } else if (DRAWN.has(role)) {
        const opener = await openerOf(widget);
        parts = (await controlsIn(widget)).filter((part) => part !== opener);
      }
      return parts.map((part) => this.adopt(part));
    });
  }

  override async childCount(): Promise<number> {
    return (await this.children()).length;
  }

  /** GTK knows places only within a window or popover, which stands in the middle of its shadow or border. */
  override extents(): Promise<Rect | undefined> {
    return this.once(this.ownFrame ?? 'place', async () => {
      const own = await this.widget();
      const [title] = this.parent && (await isExpander(own)) ? await insideExpander(own) : [];
      const surface = this.#surface();
      const [box, whole, isShowing] = await Promise.all([
        (title ?? own).box(),
        surface.widget().then((widget) => widget.box()),
        this.#isShowing(),
      ]);
      const { window, scale } = surface.frame;
      if (!window || !isShowing) return this.parent ? undefined : box;
      const area = intersect(window.client, window.info.bounds) ?? window.client;
      const x = box.x - whole.x + area.x / scale + (area.width / scale - whole.width) / 2;
      const y = box.y - whole.y + area.y / scale + (area.height / scale - whole.height) / 2;
      return { ...box, x, y };
    });
  }

  override async implements(name: Interface): Promise<boolean> {
    if (name === 'Action') return (await this.#actions()).length > 0;
    return (await this.#holderOf(name)).implements(name);
  }

  override async property<T>(on: Interface, name: string): Promise<T | undefined> {
    if (on === 'Action') return (await this.#actions()).length as T;
    const value = await (await this.#holderOf(on)).property<T>(on, name);
    return name === 'MaximumValue' ? ((Number(value) - (await this.#pageSize())) as T) : value;
  }

  override async askAll(on: Interface, member: string, signature?: string, ...body: unknown[]) {
    if (on !== 'Action') return super.askAll(on, member, signature, ...body);
    if (member === 'GetName') return [(await this.#actions())[Number(body[0])]?.name];
    // The key of every action is said to be the space bar.
    return isRecent(this.peer) ? [(await this.attributes()).keyshortcuts] : undefined;
  }

  override async command(on: Interface, member: string, signature?: string, ...body: unknown[]): Promise<boolean> {
    if (on !== 'Action') return super.command(on, member, signature, ...body);
    return (await this.#actions())[Number(body[0])]?.run() ?? false;
  }

  override async setCurrentValue(value: number): Promise<boolean> {
    const range = await this.#holderOf('Value');
    const isTaken = await range.setCurrentValue(value);
    if ((await this.role()) === 'scroll bar') await nextFrame(this.peer, this.signal);
    return isTaken;
  }

  protected override async call(request: Request): Promise<unknown[] | undefined> {
    return super.call({ ...request, path: (await this.widget()).path });
  }

  protected override async send(request: Request): Promise<boolean> {
    return super.send({ ...request, path: (await this.widget()).path });
  }

  async isInComboBox(): Promise<boolean> {
    const { parent } = this;
    return parent !== undefined && ((await parent.role()) === 'combo box' || parent.isInComboBox());
  }

  /** The position of an item of a view, or of the item that this is inside, where widgets are reused. */
  get rowInRoute(): number | undefined {
    const [, row] = /#(\d+)/.exec(this.path) ?? [];
    return row === undefined ? undefined : Number(row);
  }

  async #find(): Promise<Widget> {
    const { parent, path, rowInRoute } = this;
    if (rowInRoute === undefined || !parent) return Widget.beside(this, path);
    const start = await (parent.rowInRoute === undefined ? (await rowsOf(parent)).resolve(path) : parent.widget());
    let widget = start;
    for (const index of path.slice(start?.route.length).split('/').slice(1))
      widget = (await widget?.parts())?.[Number(index)];
    if (!widget) throw new Gone();
    return widget;
  }

  async #statesFromAround(widget: Widget, role: NativeRole): Promise<Changes> {
    const { parent, rowInRoute } = this;
    if (this.ownFrame && role !== 'menu') return { modal: await holdsFocus(widget) };
    if (role === 'table cell' && parent && rowInRoute !== undefined) {
      const row = await (await (await rowsOf(parent)).resolve(this.path))?.states();
      return { selected: row?.has('selected'), ...(row?.has('focused') && { focused: true }) };
    }
    const menu = this.#surface();
    if (role !== 'menu item' || (await menu.role()) !== 'menu') return {};
    const pages = await menu.once(slidingPages, () => menu.widget().then(slidingPages));
    return pages.includes(await this.name()) ? { expandable: true } : {};
  }

  #isShowing(): Promise<boolean> {
    return this.once('showing', async () => {
      const { parent } = this;
      const widget = await this.widget();
      if (!parent || !(await isDrawn(widget, { isLifted: this.ownFrame !== undefined }))) return !parent;
      const { width, height } = await widget.box();
      // No point is inside a widget without area, so it goes with what holds it.
      return (width > 0 && height > 0) || parent.#isShowing();
    });
  }

  /** A view stops drawing its items when they scroll away. */
  async #isScrolledAway(): Promise<boolean> {
    const { parent } = this;
    if (!parent || this.rowInRoute === undefined || (await this.#isShowing())) return false;
    return parent.rowInRoute === undefined ? parent.#isShowing() : parent.#isScrolledAway();
  }

  #isSensitive(): Promise<boolean> {
    return this.once('sensitive', async () => {
      const { parent } = this;
      const [own, outer] = await Promise.all([(await this.widget()).states(), !parent || parent.#isSensitive()]);
      return own.has('sensitive') && outer;
    });
  }

  #surface(): Gtk4Accessible {
    return this.ownFrame || !this.parent ? this : this.parent.#surface();
  }

  #actions(): Promise<WidgetAction[]> {
    return this.once('actions', async () => actionsOf(await this.widget(), await this.role()));
  }

  async #holderOf(on: Interface): Promise<Widget> {
    const widget = await this.widget();
    return on === 'Value' && (await this.role()) === 'scroll bar' ? rangeIn(widget) : widget;
  }

  /** A scroll bar's range is said to reach to the end of its content, and not to the start of the last page. */
  async #pageSize(): Promise<number> {
    const isInPane = (await this.role()) === 'scroll bar' && (await this.parent?.role()) === 'scroll pane';
    if (!isInPane || (await (await this.widget()).implements('Value'))) return 0;
    const [page, states] = await Promise.all([this.parent?.widget().then(pageOf), this.states()]);
    return (await page?.box())?.[states.has('vertical') ? 'height' : 'width'] ?? 0;
  }
}
