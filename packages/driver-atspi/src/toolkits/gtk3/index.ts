import { setTimeout as delay } from 'node:timers/promises';
import { type InputHints, intersect, type Rect, type State, sameRect } from '@paneproof/model';
import { Accessible } from '../../atspi/accessible.js';
import type { Peer } from '../../atspi/peer.js';
import { NATIVE_ROLES, SCREEN_COORDINATES, StateSet } from '../../atspi/protocol.js';
import type { Toolkit, Visibility } from '../../atspi/toolkit.js';
import { editorByFocus } from '../../tree/cell-editor.js';
import { scrollBarsOf } from '../../tree/geometry.js';
import { suggestionHints } from '../gtk-suggestions.js';
import { standard } from '../standard.js';
import { checkBoxOf, isPartBesideExpander, unknownBox } from './cells.js';
import { linksIn } from './links.js';
import { unknownCheck } from './model-buttons.js';

/** GTK gives no place to a widget that is scrolled away. An object of these roles may be only a part of one. */
const NO_WIDGETS = new Set(['icon', 'page tab', 'table cell', 'link']);

/** GTK counts this twice in the place of a cell that has the expander beside it. */
const EXPANDER_WIDTH = 20;

export class Gtk3Accessible extends Accessible {
  override async extents(): Promise<Rect | undefined> {
    const [own, role] = await Promise.all([super.extents(), this.role()]);
    if (own && role === 'toggle button' && (await this.states()).has('expanded')) return this.#titleOf(own);
    if (own && role === 'table cell' && (await isPartBesideExpander(this)))
      return { ...own, x: own.x - EXPANDER_WIDTH };
    return own && role === 'icon' && (await isIconViewItem(this)) ? this.#scrolled(own) : own;
  }

  override states(): Promise<StateSet> {
    const known = this.outline?.cached;
    if (known && !new StateSet(known.states).has('transient')) return this.#withSelection();
    return this.once(Gtk3Accessible, async () => {
      const states = await this.#withSelection();
      const box = states.has('transient') ? await (await checkBoxOf(this))?.states() : undefined;
      return box ? states.with({ checked: box.has('checked'), indeterminate: box.has('indeterminate') }) : states;
    });
  }

  /** An expander lists its content, and not its label. */
  override async hasTitle(): Promise<boolean> {
    return (await this.role()) === 'toggle button' && (await this.states()).has('expandable');
  }

  /** A tool bar's item has the tooltip of the button that fills it. */
  override async description(): Promise<string | undefined> {
    const [own, role] = await Promise.all([super.description(), this.role()]);
    const isInToolItem = !own && role.endsWith('button') && (await this.parent?.parent?.role()) === 'tool bar';
    return isInToolItem ? this.parent?.description() : own;
  }

  /** Setting a slider's value emits `value-changed`, and many apps listen only to `change-value`, which a key emits. */
  override async inputHints(): Promise<InputHints | undefined> {
    if ((await this.role()) !== 'slider' || !(await this.states()).has('focusable')) return undefined;
    const size = await this.property<number>('Value', 'MinimumIncrement');
    return size ? { neededTo: 'setValue', lastStep: { size, keys: ['+', '-'] } } : undefined;
  }

  /** Only a flow box knows which of its items are selected. */
  #withSelection(): Promise<StateSet> {
    const { parent } = this;
    const known = parent?.outline?.cached;
    if (!parent || (known && NATIVE_ROLES[known.role] !== 'table')) return super.states();
    return this.once(isFlowBox, async () => {
      const states = await super.states();
      if (!states.has('focusable') || !(await isFlowBox(parent))) return states;
      const index = await this.ask<number>('Accessible', 'GetIndexInParent');
      const selected = await parent.ask<boolean>('Selection', 'IsChildSelected', 'i', index ?? -1);
      return states.with({ selected: selected ?? false });
    });
  }

  /** An open expander counts its content as its own area, but only its title takes a click. */
  async #titleOf(own: Rect): Promise<Rect> {
    const content = await (await this.children())[0]?.extents();
    return content && content.y > own.y ? { ...own, height: content.y - own.y } : own;
  }

  /** An icon view gives its items the places that they have before it is scrolled. */
  async #scrolled(own: Rect): Promise<Rect> {
    const pane = this.parent?.parent;
    const bars = pane ? await scrollBarsOf(pane) : {};
    const [x = 0, y = 0] = await Promise.all(
      [bars.x, bars.y].map((bar) => bar?.property<number>('Value', 'CurrentValue')),
    );
    return { ...own, x: own.x - Math.round(x), y: own.y - Math.round(y) };
  }
}

function isFlowBox(node: Accessible): Promise<boolean> {
  return node.once(
    'flow box',
    async () => (await node.role()) === 'table' && !(await node.implements('Table')) && node.implements('Selection'),
  );
}

async function isIconViewItem(node: Accessible): Promise<boolean> {
  return (await node.role()) === 'icon' && (await node.parent?.role()) === 'layered pane';
}

export const gtk3: Toolkit = {
  ...standard,
  name: 'GTK3',
  Accessible: Gtk3Accessible,
  hasNoPlace({ states, nativeRole }, { parent }) {
    const around = parent?.outline?.cached;
    const isInsideUnshown = around !== undefined && !new StateSet(around.states).has('showing');
    return isInsideUnshown && states.includes('offscreen') && !NO_WIDGETS.has(nativeRole);
  },
  visibility,
  unknownStates: {
    checkbox: unknownCheck,
    radio: unknownCheck,
    combobox: unknownFocus,
    cell: unknownBox,
    treeitem: unknownBox,
  },
  inputHints: suggestionHints,
  editorIn: editorByFocus,
  checkBoxOf,
  isBarePage,
  linksIn,
  adjustStates(states, role) {
    // A tab takes its states from its label, which may be insensitive, or absent, while the page works.
    if (role === 'tab') states.delete('disabled');
  },
};

/** A notebook that shows no tabs takes no focus, and gives its tabs neither a name nor a place. */
async function isBarePage(tab: Accessible): Promise<boolean> {
  if ((await tab.name()) || (await tab.parent?.states())?.has('focusable')) return false;
  return !(await tab.extents())?.width;
}

/** The focus goes to a button inside it, which is not in the tree. */
async function unknownFocus(_: Accessible, states: ReadonlySet<State>): Promise<State[]> {
  return states.has('editable') || states.has('focused') ? [] : ['focused'];
}

/** A frame comes every 17 ms, and later where the window has to grow first. */
const FIRST_FRAME_TIMEOUT = 150;
const FRAME_POLL = 10;
/** The widgets that have been waited for in vain, such as a stack's other pages. */
const neverLaidOut = new WeakMap<Peer, Set<string>>();

/** A widget that has just been added says that it is not showing, and is one pixel large, until the next frame. */
async function showsAfterNextFrame(node: Accessible): Promise<boolean> {
  const known = neverLaidOut.get(node.peer) ?? new Set();
  neverLaidOut.set(node.peer, known);
  const isLaidOut = async (): Promise<boolean> => {
    const [, , width, height] = (await node.ask<number[]>('Component', 'GetExtents', 'u', SCREEN_COORDINATES)) ?? [];
    return width !== 1 || height !== 1;
  };
  if (known.has(node.path)) return false;
  for (const end = performance.now() + FIRST_FRAME_TIMEOUT; !(await isLaidOut()); await delay(FRAME_POLL)) {
    if (performance.now() < end) continue;
    // A box shows each visible child.
    if ((await node.parent?.role()) === 'filler') return true;
    known.add(node.path);
    return false;
  }
  return (await node.renew().states()).has('showing');
}

/** A widget that is scrolled away and one in a closed menu or on another tab look alike: visible, and not showing. */
function visibility(node: Accessible): Promise<Visibility> {
  return node.once(visibility, async () => {
    const states = await node.states();
    if (states.has('showing')) return 'shown';
    const { parent } = node;
    if (!states.has('visible') || !parent) return 'hidden';

    const parentVisibility = await visibility(parent);
    const parentRole = await parent.role();
    // A viewport takes itself for scrolled away once its content is.
    if ((await node.role()) === 'viewport') return parentVisibility;
    if (parentVisibility === 'hidden' || parentRole === 'menu' || parentRole === 'scroll pane') return 'hidden';
    if (parentRole === 'page tab' && !(await parent.states()).has('selected')) return 'hidden';
    if (parentVisibility === 'offscreen') return 'offscreen';
    // The arrows at the ends of the row lead to it.
    if ((await node.role()) === 'page tab' && !(await isBarePage(node))) return 'offscreen';
    // An item that was first asked for before it was laid out says that it is not showing until its view scrolls.
    if (await isIconViewItem(node)) return (await node.extents()) ? 'shown' : 'offscreen';
    if (await reachesBeyondViewport(parentRole === 'page tab' ? (parent.parent ?? parent) : parent)) return 'offscreen';
    return (await showsAfterNextFrame(node)) ? 'shown' : 'hidden';
  });
}

/** Only then can a child of it be scrolled away. */
function reachesBeyondViewport(node: Accessible): Promise<boolean> {
  return node.once(reachesBeyondViewport, async () => {
    for (let viewport = node.parent; viewport; viewport = viewport.parent) {
      if ((await viewport.role()) !== 'viewport') continue;
      const [own, outer] = await Promise.all([node.extents(), viewport.parent?.extents()]);
      return !own || !outer || !sameRect(own, intersect(own, outer));
    }
    return false;
  });
}
