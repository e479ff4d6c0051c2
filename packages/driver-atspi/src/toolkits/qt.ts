import { setTimeout as delay } from 'node:timers/promises';
import {
  abortable,
  type Command,
  type InputHints,
  isField,
  type LiveElement,
  type Point,
  type Rect,
  type Role,
  type State,
} from '@paneproof/model';
import { Accessible, unlessGone } from '../atspi/accessible.js';
import { childrenWithRole } from '../atspi/children.js';
import type { Peer } from '../atspi/peer.js';
import type { NativeRole, StateSet } from '../atspi/protocol.js';
import type { Toolkit } from '../atspi/toolkit.js';
import { nativeAction } from '../tree/actions.js';
import { editorByFocus, lastFocusedIn, parentOf } from '../tree/cell-editor.js';
import { Grid } from '../tree/grid.js';
import { MaybeGroupBox } from './qt-group-boxes.js';
import { standard } from './standard.js';

/** Their children are drawn in a window of their own. */
const OPENERS = new Set<NativeRole>(['menu item', 'combo box']);

const BUTTONS = new Set<NativeRole>(['push button', 'push button menu', 'check box', 'radio button']);
/** These say that they have the focus for as long as they are current. */
const NEVER_LOSE_FOCUS = new Set<NativeRole>(['page tab', 'table cell', 'list item', 'tree item', 'menu item']);
const ITEM_VIEWS = new Set<NativeRole>(['table', 'tree', 'list']);
/** These versions answer with none for every object. */
const WITHOUT_ATTRIBUTES = /^(5|6\.[0-4])\./;

/** A longer list is not searched to its end for what its combo box shows. */
const MOST_CHOICES = 1000;

/** Qt's timer may be 5% late. */
const PRESS_ANIMATION = 107;

const NO_SHIFT: Point = { x: 0, y: 0 };
const ITEMS = new Set<Role>(['cell', 'treeitem', 'listitem']);

class QtAccessible extends MaybeGroupBox {
  /** A dock or a window inside another calls itself a frame, as a top-level window does. */
  override async role(): Promise<NativeRole> {
    const role = await super.role();
    return role === 'frame' && this.parent ? 'internal frame' : role;
  }

  /** Qt 5's item views say nothing of the focus, but they or their items announce it when it comes. */
  override states(): Promise<StateSet> {
    return this.once(QtAccessible, async () => {
      const states = await super.states();
      if (states.has('focused') && (await this.#onlyPassesFocusOn())) return states.with({ focused: false });
      if (states.has('focusable') || !states.has('manages descendants')) return states;
      return ITEM_VIEWS.has(await this.role()) ? states.with({ focused: await this.#hadFocusLast() }) : states;
    });
  }

  override async bounds(): Promise<Rect | undefined> {
    const [own, { x, y }] = await Promise.all([super.bounds(), this.#shift()]);
    return own && { ...own, x: own.x + x, y: own.y + y };
  }

  override async childAtPoint(point: Point): Promise<Accessible | undefined> {
    const { x, y } = await this.#shift();
    return super.childAtPoint({ x: point.x - x, y: point.y - y });
  }

  /** A dock that has been floated may take its window to be at the corner of the screen. X knows where it is. */
  #shift(): Promise<Point> {
    let top: Accessible = this;
    while (!top.ownFrame && top.parent) top = top.parent;
    const window = top.parent ? undefined : top.ownFrame?.window;
    if (!window) return Promise.resolve(NO_SHIFT);
    return top.once(NO_SHIFT, async () => {
      const said = await top.extents();
      return said?.x === 0 && said.y === 0 ? window.client : NO_SHIFT;
    });
  }

  override attributes(): Promise<Record<string, string>> {
    return WITHOUT_ATTRIBUTES.test(this.peer.version) ? Promise.resolve({}) : super.attributes();
  }

  /** A button says that it has the focus while its focus proxy has, but only that one announces it. */
  async #onlyPassesFocusOn(): Promise<boolean> {
    const last = this.peer.lastFocused === this.path ? undefined : lastFocusedIn(this);
    if (!last || !BUTTONS.has(await this.role())) return false;
    const states = await unlessGone(Accessible.prototype.states.call(last));
    return (states?.has('focused') ?? false) && !NEVER_LOSE_FOCUS.has(await last.role());
  }

  async #hadFocusLast(): Promise<boolean> {
    const last = lastFocusedIn(this);
    return last !== undefined && (last.path === this.path || (await parentOf(last))?.path === this.path);
  }
}

/** Child windows are listed as they were added. Each one's own index is its place in the stack. */
async function stack(children: Accessible[]): Promise<Accessible[]> {
  if ((await children[0]?.parent?.role()) !== 'layered pane') return children;
  const places = await Promise.all(children.map((child) => child.ask<number>('Accessible', 'GetIndexInParent')));
  return children
    .map((child, at) => ({ child, place: places[at] ?? at }))
    .sort((a, b) => a.place - b.place)
    .map(({ child }) => child);
}

/** An item says only that it is checked, and neither that it has a check box nor that this is partly checked. */
async function unknownCheck(_: Accessible, states: ReadonlySet<State>): Promise<State[]> {
  return states.has('checked') ? [] : ['mixed'];
}

function inputHints(role: Role): InputHints | undefined {
  if (ITEMS.has(role)) return { toggle: 'Space' };
  if (role === 'group') return { close: 'Control+W' };
  // Setting a text goes round the validators and signals that typed text goes through.
  const typed = { neededTo: 'setValue', closeSuggestions: 'Escape' } as const;
  if (role === 'spinbutton') return { ...typed, mayHaveParts: true };
  return isField(role) && role !== 'slider' ? typed : undefined;
}

/** Of docks that share tabs, Qt puts all but the current one beyond the window's top left corner. */
function isInParkedDock(node: Accessible): Promise<boolean> {
  return node.once(isInParkedDock, async () => {
    const { parent } = node;
    if (!parent || node.ownFrame) return false;
    if ((await node.role()) !== 'internal frame') return isInParkedDock(parent);
    const [own, outer] = await Promise.all([node.extents(), parent.extents()]);
    return Boolean(own && outer && own.x + own.width <= outer.x && own.y + own.height <= outer.y);
  });
}

/**
 * Qt holds each key back until the registry has said that no screen reader wants it, and answers pings meanwhile. The key
 * then goes to the widget that had the focus when it came, which may be a popup that has closed since.
 */
async function settle(peer: Peer, signal: AbortSignal): Promise<void> {
  await peer.roundTrip(signal);
  await peer.registryRoundTrip(signal);
  // One turn of its loop takes the registry's answers, and the next the keys that those let go.
  await peer.roundTrip(signal);
  await peer.roundTrip(signal);
}

/** A button that is invoked looks pressed for 100 ms, is clicked only then, and takes a second call meanwhile for the first. */
async function press(element: LiveElement, node: Accessible, { type }: Command): Promise<boolean | undefined> {
  const index = type === 'invoke' && element.role === 'button' ? await nativeAction(node, element, type) : undefined;
  if (index === undefined) return undefined;
  // As at a user's click, the field that loses the focus commits its text.
  if ((await node.states()).has('focusable')) await node.command('Component', 'GrabFocus');
  if (!(await node.command('Action', 'DoAction', 'i', index))) return false;
  await abortable(delay(PRESS_ANIMATION), node.signal);
  return true;
}

/** What a view or a tab bar hides has no size. What is scrolled away has. */
async function hasNoSize(node: Accessible): Promise<boolean> {
  const extents = await node.extents();
  return !extents || extents.width === 0 || extents.height === 0;
}

/** A tab does not say that it is disabled, but a QTabWidget then disables its page too. Nothing for a bare tab bar. */
async function hasEnabledPage(tab: Accessible): Promise<boolean | undefined> {
  const [bar, widget] = [tab.parent, tab.parent?.parent];
  const [stack] = widget ? await childrenWithRole(widget, 'layered pane') : [];
  const [tabs = [], pages = []] = await Promise.all([bar && childrenWithRole(bar, 'page tab'), stack?.children()]);
  const page = tabs.length === pages.length ? pages[tabs.findIndex(({ path }) => path === tab.path)] : undefined;
  return (await page?.states())?.has('enabled');
}

/** By app, the texts that a combo box has shown and had an item for. */
const knownChoices = new WeakMap<Peer, Set<string>>();

/** A combo box goes by what it shows. If that is nothing, it goes by its own name, which no item has. */
async function choiceOf(combo: Accessible): Promise<string> {
  const name = await combo.name();
  const known = knownChoices.get(combo.peer) ?? new Set<string>();
  const [list] = name && !known.has(combo.path + name) ? await childrenWithRole(combo, 'list') : [];
  const grid = list && (await Grid.of(list));
  if (!grid) return name;
  const cells = Array.from({ length: Math.min(grid.rows * grid.columns, MOST_CHOICES + 1) }, async (_, at) =>
    (await grid.item(Math.floor(at / grid.columns), at % grid.columns))?.name(),
  );
  if (!(await Promise.all(cells)).includes(name) && cells.length <= MOST_CHOICES) return '';
  knownChoices.set(combo.peer, known.add(combo.path + name));
  return name;
}

/** Qt 5 and 6 widgets. */
export const qt: Toolkit = {
  ...standard,
  name: 'Qt',
  Accessible: QtAccessible,
  editorIn: editorByFocus,
  stack,
  omits: ['link', 'placeholder'],
  labelsHoldWidgets: true,
  choiceOf,
  settle,
  // A tab's action selects it even if it is disabled.
  perform: async (element, node, command) =>
    element.role === 'tab' && (command.type === 'select' || command.type === 'invoke') && !(await hasEnabledPage(node))
      ? false
      : press(element, node, command),
  async visibility(node) {
    const isHidden = (await isInParkedDock(node)) || ((await node.role()) === 'page tab' && (await hasNoSize(node)));
    return isHidden ? 'hidden' : standard.visibility(node);
  },
  hidesItem: hasNoSize,
  unknownStates: {
    cell: unknownCheck,
    treeitem: unknownCheck,
    listitem: unknownCheck,
    spinbutton: async (node, states) =>
      states.has('readonly') || (await node.states()).has('editable') ? [] : ['readonly', 'editable'],
    tab: async (node, states) => (states.has('disabled') || (await hasEnabledPage(node)) ? [] : ['disabled']),
  },
  // Every widget cuts its children off, and a scroll area is a filler like any other.
  clips: (role) => !OPENERS.has(role),
  scrollers: new Set<NativeRole>(['text', 'filler']),
  async scrollBars(node) {
    const [role, states] = await Promise.all([node.role(), node.states()]);
    const mayScroll = states.has(role === 'text' ? 'multi line' : 'focusable');
    // Each bar has a filler of its own.
    const holders = mayScroll ? await childrenWithRole(node, 'filler') : [];
    return (await Promise.all(holders.map((holder) => childrenWithRole(holder, 'scroll bar')))).flat();
  },
  // A tab bar is named after its current tab.
  cleanName: (name, role) => (role === 'tablist' ? '' : name.trim()),
  inputHints,
  takesSentKeys: true,
  currentItemClaimsFocus: true,
  remakesTreeItems: true,
  cellsToggleSelection: true,
  adjustStates(states, role) {
    // The current tab says that it has the focus, and not that it is selected.
    if (role === 'tab' && states.delete('focused')) states.add('selected');
  },
};
