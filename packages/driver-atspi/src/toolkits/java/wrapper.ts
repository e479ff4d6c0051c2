/** GNOME's ATK wrapper passes on what Swing says as it is. This fixes what most tests meet. */
import { type Rect, unsupported } from '@paneproof/model';
import { Accessible } from '../../atspi/accessible.js';
import type { Interface, NativeRole, Reference, StateSet } from '../../atspi/protocol.js';
import type { Toolkit } from '../../atspi/toolkit.js';

/** An item has the role of whatever draws it, mostly a label's. */
const ITEM_OF: Partial<Record<NativeRole, NativeRole>> = {
  list: 'list item',
  table: 'table cell',
  tree: 'tree item',
  'tree item': 'tree item',
};
const WAY_TO_POPUP: NativeRole[] = ['root pane', 'layered pane', 'panel', 'popup menu'];
const PARENT_COORDINATES = 2;
const REPLACEMENT = 0xfffd;
const BEYOND_16_BITS = /[\u{10000}-\u{10ffff}]/u;
const EMOJI_REFUSAL =
  "GNOME's ATK wrapper mangles an emoji that is set, and crashes the app on one that is typed. " +
  "Launch the app with paneproof on Java 17 or later, which uses paneproof's own bridge.";

class WrapperAccessible extends Accessible {
  constructor(...parts: ConstructorParameters<typeof Accessible>) {
    super(...parts);
    // `GetTree` would go through every cell of every table.
    this.peer.hasBulkRead = false;
  }

  override async role(): Promise<NativeRole> {
    const [own, parent] = await Promise.all([super.role(), this.parent?.role()]);
    // An open menu is mostly drawn inside its window, so its entries stay inside its item.
    if (own === 'menu') return 'menu item';
    if (own === 'check box' && (parent === 'menu item' || parent === 'popup menu')) return 'check menu item';
    return (parent && ITEM_OF[parent]) ?? own;
  }

  override async states(): Promise<StateSet> {
    const [states, role] = await Promise.all([super.states(), super.role()]);
    if (role === 'table') return states.with({ 'manages descendants': true });
    // A menu is checked while it is open, and stays selected after that.
    if (role === 'menu')
      return states.with({ expandable: true, expanded: states.has('checked'), checked: false, selected: false });
    return role === 'popup menu' && (await this.#belongsToItem()) ? states.with({ showing: false }) : states;
  }

  override children(): Promise<Accessible[]> {
    return this.once(WrapperAccessible, async () => {
      const role = await this.role();
      if (role === 'tree item' && !(await this.states()).has('expanded')) return [];
      const children = await super.children();
      // The entries of a menu that reaches beyond the window stand in a window of their own.
      if (role === 'menu item' && (await this.states()).has('expanded') && !(await popupWith(this, children[0])))
        return [];
      if (role === 'combo box') return this.#listsIn(children);
      // Swing lists the top layer first.
      return role === 'layered pane' ? children.toReversed() : children;
    });
  }

  override extents(): Promise<Rect | undefined> {
    return this.once('corrected extents', async () => {
      // A window gives none, and its root pane's tell the scale as well.
      if (!this.parent) return (await this.children())[0]?.extents();
      const popup = await popupHolding(this.parent);
      if (!popup) return super.extents();
      // An entry's place on the screen is counted from the item that opened its menu.
      const [corner, [x = 0, y = 0, width = 0, height = 0] = []] = await Promise.all([
        popup.extents(),
        this.ask<number[]>('Component', 'GetExtents', 'u', PARENT_COORDINATES),
      ]);
      return corner && { x: corner.x + x, y: corner.y + y, width, height };
    });
  }

  /** A text with an emoji reaches the bus as invalid UTF-8, and is sent as empty. Its halves can be read one by one. */
  override async ask<T>(on: Interface, member: string, signature?: string, ...body: unknown[]): Promise<T | undefined> {
    const answer = await super.ask<T>(on, member, signature, ...body);
    if (member !== 'GetText' || answer !== '') return answer;
    const [from = 0, to = 0] = body as number[];
    const units = Array.from({ length: Math.max(0, to - from) }, (_, at) =>
      super.ask<number>('Text', 'GetCharacterAtOffset', 'i', from + at),
    );
    return (await Promise.all(units)).map((unit) => String.fromCodePoint(unit ?? REPLACEMENT)).join('') as T;
  }

  /** The wrapper hands the number to Java as if it were an object's address. */
  override async setCurrentValue(): Promise<boolean> {
    return false;
  }

  /** The list lies in a viewport, in a scroll pane, in a popup menu. */
  async #listsIn(nodes: Accessible[]): Promise<Accessible[]> {
    const found = nodes.map(async (node) =>
      (await node.role()) === 'list'
        ? (this.childAt([this.peer.name, node.path]) ?? [])
        : this.#listsIn(await node.children()),
    );
    return (await Promise.all(found)).flat();
  }

  /** The entries of such a menu are also the children of the item that opened it. */
  async #belongsToItem(): Promise<boolean> {
    if (windowOf(this).frame.window?.info.kind === 'popup') return false;
    const [entry] = await super.children();
    const [, parent] = (await entry?.property<Reference>('Accessible', 'Parent')) ?? [];
    return parent !== undefined && parent !== this.path;
  }
}

function windowOf(node: Accessible): Accessible {
  return node.parent ? windowOf(node.parent) : node;
}

/** The popup menu that draws the children of this object, if one does. */
function popupHolding(node: Accessible): Promise<Accessible | undefined> {
  return node.once(popupHolding, async () => {
    const role = await node.role();
    if (role === 'popup menu') return node;
    return role === 'menu item' ? popupWith(node, (await node.children())[0]) : undefined;
  });
}

/** The popup menu in the item's own window that starts with this entry. */
async function popupWith(item: Accessible, entry: Accessible | undefined): Promise<Accessible | undefined> {
  let level = [windowOf(item)];
  for (const role of WAY_TO_POPUP) {
    const children = (await Promise.all(level.map((node) => node.children()))).flat();
    const roles = await Promise.all(children.map((child) => child.role()));
    level = children.filter((_, at) => roles[at] === role);
  }
  const entries = await Promise.all(level.map((popup) => popup.children()));
  return level.find((_, at) => entries[at]?.[0]?.path === entry?.path);
}

/** An item is a new object each time that it is listed, so only it knows its place. */
async function selectItem(item: Accessible): Promise<boolean> {
  const [list, above] = [item.parent, item.parent?.parent];
  const index = await item.ask<number>('Accessible', 'GetIndexInParent');
  if (!list || index === undefined) return false;
  if ((await list.states()).has('multiselectable')) await list.command('Selection', 'ClearSelection');
  const chooser = above && (await above.role()) === 'combo box' ? above : list;
  return chooser.command('Selection', 'SelectChild', 'i', index);
}

export const wrapper: Pick<Toolkit, 'Accessible' | 'visibility' | 'perform' | 'emojiRefusal'> = {
  emojiRefusal: EMOJI_REFUSAL,
  Accessible: WrapperAccessible,
  // What is scrolled away is showing to Swing, and what is in a closed menu is visible.
  visibility: async (node) => ((await node.states()).has('showing') ? 'shown' : 'hidden'),
  async perform({ role }, node, command) {
    if (role === 'listitem' && command.type === 'select') return selectItem(node);
    if (command.type === 'setValue' && BEYOND_16_BITS.test(command.value)) throw unsupported(EMOJI_REFUSAL);
    return undefined;
  },
};
