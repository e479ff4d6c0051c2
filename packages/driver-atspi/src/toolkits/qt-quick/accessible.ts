import { intersect, type Rect } from '@paneproof/model';
import { Accessible, Gone } from '../../atspi/accessible.js';
import { type Interface, type NativeRole, StateSet } from '../../atspi/protocol.js';
import type { Request } from '../../dbus/connection.js';
import { qt } from '../qt.js';
import { Item, placed, rightOf } from './item.js';
import { labelBefore, shownName } from './names.js';
import { isOpen, popupOf } from './popups.js';
import { roleOfItem } from './roles.js';
import { sceneOf } from './scene.js';
import { contentOf, type Group, ownBarsOf, withRows, withViews } from './views.js';

/** Between the path of a group's parent and its own id. No path on the bus has it. */
const GROUP = '~';
const SHOWN = new StateSet([]).with({ visible: true, showing: true, enabled: true, sensitive: true });
export const VIEWS = new Set<NativeRole>(['list', 'table', 'tree', 'scroll pane']);
/** A field that is this high has room for several lines. */
const HIGHEST_LINE = 56;
const PARAGRAPH_SEPARATOR = /[\u2028\u2029]/g;
const UNKNOWN_LIMITS: Record<string, number> = { MinimumValue: -Number.MAX_VALUE, MaximumValue: Number.MAX_VALUE };

const isGroup = (part: Item | Group): part is Group => !(part instanceof Item);

/** An object of an app that uses Qt Quick. Outside a scene it is a widget, and is left as it is. */
export class QuickAccessible extends (qt.Accessible ?? Accessible) {
  /** Set on an object that holds a scene. */
  async scene(): Promise<Item | undefined> {
    const scene = await this.#scene();
    return scene === 'unknown' ? undefined : scene;
  }

  /** Whether it shows a scene that cannot be told from another. */
  async hasUnknownScene(): Promise<boolean> {
    return (await this.#scene()) === 'unknown';
  }

  #scene(): Promise<Item | 'unknown' | undefined> {
    return this.once('scene', async () => ((await this.isInScene()) ? undefined : sceneOf(this)));
  }

  async isInScene(): Promise<boolean> {
    const parent = this.#parent;
    return parent !== undefined && ((await parent.isInScene()) || (await parent.scene()) !== undefined);
  }

  /** What the object stands for in a scene. Nothing for one that its parent does not list, such as a label's target. */
  part(): Promise<Item | Group | undefined> {
    return this.once('part', async () => {
      const parent = (await this.isInScene()) ? this.#parent : undefined;
      if (!parent) return undefined;
      const part = (await parent.#parts()).find((each) => parent.#pathOf(each) === this.path);
      if (part) return part;
      // Once it has left its place, as a spare or an item of a closed popup has, Qt still answers for it.
      throw new Gone();
    });
  }

  async item(): Promise<Item | undefined> {
    const part = await this.part();
    return part && !isGroup(part) ? part : undefined;
  }

  async group(): Promise<Group | undefined> {
    const part = await this.part();
    return part && isGroup(part) ? part : undefined;
  }

  /** Whether it scrolls its children, and may make them on demand. */
  async isView(): Promise<boolean> {
    const part = await this.part();
    if (!part) return false;
    return VIEWS.has(await this.role()) || (!isGroup(part) && (await ownBarsOf(part)).length > 0);
  }

  /** Whether some of a view's items cannot be told from spare ones. */
  async hasDoubles(): Promise<boolean> {
    return (await this.#content())?.hasDoubles ?? false;
  }

  override async role(): Promise<NativeRole> {
    const part = await this.part();
    return !part ? super.role() : isGroup(part) ? part.role : roleOfItem(part);
  }

  override async name(): Promise<string> {
    const part = await this.part();
    if (!part) return super.name();
    if (isGroup(part)) return '';
    if (part.role === 'password text') return labelBefore(part);
    return shownName(await part.node.name(), await this.role());
  }

  override async extents(): Promise<Rect | undefined> {
    const part = await this.part();
    return !part ? super.extents() : isGroup(part) ? part.box : part.box();
  }

  override states(): Promise<StateSet> {
    return this.once(QuickAccessible, async () => {
      const part = await this.part();
      return !part ? super.states() : isGroup(part) ? statesOfGroup(part) : this.#statesOf(part);
    });
  }

  override children(): Promise<Accessible[]> {
    return this.once('listed children', async () => {
      if (!(await this.part()) && !(await this.scene())) return super.children();
      return (await this.#parts()).map((part) => Accessible.at(this.peer, this.#pathOf(part), this, this.signal));
    });
  }

  override async childCount(): Promise<number> {
    return (await this.part()) || (await this.scene()) ? (await this.#parts()).length : super.childCount();
  }

  /** A scene has no relations in these versions, and its items are known only through their parents. */
  override async related(...types: number[]): Promise<Accessible[]> {
    return (await this.isInScene()) ? [] : super.related(...types);
  }

  /** Controls give no limits: Qt looks for properties that only the Controls of Qt 5.6 had. */
  override async property<T>(on: Interface, name: string): Promise<T | undefined> {
    const unknown = UNKNOWN_LIMITS[name];
    if (unknown === undefined || !(await this.isInScene())) return super.property<T>(on, name);
    const limits = await Promise.all(Object.keys(UNKNOWN_LIMITS).map((each) => super.property<number>(on, each)));
    return limits.every((limit) => limit === 0) ? (unknown as T) : super.property<T>(on, name);
  }

  protected override async call(request: Request): Promise<unknown[] | undefined> {
    if (this.path.includes(GROUP)) return undefined;
    const reply = await super.call(request);
    if (request.member !== 'GetText' || !(await this.isInScene())) return reply;
    return reply?.map((text) => String(text).replace(PARAGRAPH_SEPARATOR, '\n'));
  }

  protected override async send(request: Request): Promise<boolean> {
    return !this.path.includes(GROUP) && super.send(request);
  }

  get #parent(): QuickAccessible | undefined {
    return this.parent instanceof QuickAccessible ? this.parent : undefined;
  }

  #pathOf(part: Item | Group): string {
    return isGroup(part) ? this.path + GROUP + part.id : part.path;
  }

  #parts(): Promise<(Item | Group)[]> {
    return this.once('parts', async () => {
      const own = (await this.part()) ?? (await this.scene());
      if (!own) return [];
      const role = await this.role();
      const content = await this.#content();
      if (content) return role === 'table' ? withRows(content.items) : content.items;
      if (isGroup(own)) return own.members;
      const children = await own.children();
      // Every combo box draws its choice with a text field, which says that it is editable.
      if (role === 'combo box' && !(await own.states()).has('editable')) return [];
      if (role === 'table row' || role === 'tree item') return children;
      // A scroll indicator has a role that AT-SPI lacks.
      return (await withViews(own)).filter((part) => part.role !== 'unknown');
    });
  }

  #content() {
    return this.once('content', async () => {
      const part = await this.part();
      const box = part && (await this.isView()) ? await this.extents() : undefined;
      if (!part || !box) return undefined;
      const children = isGroup(part) ? part.members : await part.children();
      return contentOf(
        children.filter(({ role }) => role !== 'unknown'),
        box,
      );
    });
  }

  async #statesOf(item: Item): Promise<StateSet> {
    const [native, role] = await Promise.all([item.states(), this.role()]);
    const states = native.has('visible') ? native : native.with(await this.#visibilityByPlace(item));
    switch (role) {
      // Qt 6 calls every label focusable. A list's item that took the focus would close its combo box.
      case 'label':
        return states.with({ focusable: false });
      case 'list item':
        return item.role === 'menu item' ? states.with({ focusable: false, checked: false }) : states;
      case 'page tab':
        return states.with({ selected: states.has('checked'), checked: false });
      case 'panel':
        return (await isSwipedAway(item)) ? states.with({ visible: false }) : states.with({ focusable: false });
      case 'text':
        return states.with({ 'multi line': states.has('multi line') || (await this.#hasSeveralLines()) });
      case 'combo box':
      case 'menu item': {
        const expanded = await isOpen(item);
        return states.with({ expanded, expandable: expanded || item.role !== 'menu item' });
      }
      case 'popup menu':
      case 'list':
        return (await popupOf(item)) ? states.with({ focused: false }) : states;
      default:
        return states;
    }
  }

  /**
   * Qt calls all invisible that lies outside the window or in Qt 5's QQuickWidget, but gives it a place. Outside any view,
   * what lies beside the window is a page that has slid away, and what lies above or below is in an unlisted Flickable.
   */
  async #visibilityByPlace(item: Item): Promise<{ visible?: boolean; showing?: boolean }> {
    const [own, scene] = await placed([item, item.scene]);
    if (!own || !scene) return {};
    if (own.box.x < rightOf(scene.box) && rightOf(own.box) > scene.box.x)
      return { visible: true, showing: intersect(own.box, scene.box) !== undefined };
    for (let up = this.#parent; up; up = up.#parent)
      if ((await up.isView()) && (await up.states()).has('visible')) return { visible: true };
    return {};
  }

  /** A TextArea does not say what it is. */
  async #hasSeveralLines(): Promise<boolean> {
    if (((await this.extents())?.height ?? 0) > HIGHEST_LINE) return true;
    const length = Math.min((await this.textLength()) ?? 0, FIRST_LINES);
    return length > 0 && ((await this.ask<string>('Text', 'GetText', 'ii', 0, length))?.includes('\n') ?? false);
  }
}

/** A text with no line break in this many characters is taken for one line. */
const FIRST_LINES = 1000;

/** A row is selected when all its cells are. */
async function statesOfGroup({ role, members }: Group): Promise<StateSet> {
  if (role !== 'table row') return SHOWN;
  const cells = await Promise.all(members.map((cell) => cell.states()));
  const isHeader = members[0]?.role !== 'table cell';
  return SHOWN.with({
    selectable: isHeader || cells.every((cell) => cell.has('selectable')),
    selected: cells.every((cell) => cell.has('selected')),
  });
}

/** A SwipeView keeps its other pages beside the one that shows. */
async function isSwipedAway(page: Item): Promise<boolean> {
  if (page.parent?.role !== 'page tab list') return false;
  const [own, view] = await placed([page, page.parent]);
  return own !== undefined && view !== undefined && !intersect(own.box, view.box);
}

/** The object, if it is in a scene. */
export async function inScene(node: Accessible): Promise<QuickAccessible | undefined> {
  return node instanceof QuickAccessible && (await node.isInScene()) ? node : undefined;
}

/** The object, if it holds a scene. */
export async function asScene(node: Accessible): Promise<QuickAccessible | undefined> {
  return node instanceof QuickAccessible && (await node.scene()) ? node : undefined;
}
