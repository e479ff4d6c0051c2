/**
 * An ATK socket holds a tree that another process serves. It has no states, and lists no child although it has one. See
 * accessible-adaptor.c in at-spi2-core.
 */
import { intersect, sameRect } from '@paneproof/model';
import { Accessible, unlessGone } from '../../atspi/accessible.js';
import type { NativeRole, Reference, StateSet } from '../../atspi/protocol.js';
import type { Toolkit } from '../../atspi/toolkit.js';

/** The children of these never lie over each other. */
const SIDE_BY_SIDE = new Set<NativeRole>(['filler', 'split pane']);

const givenStates = (node: Accessible): Promise<StateSet> => Accessible.prototype.states.call(node);

export async function isSocket(node: Accessible): Promise<boolean> {
  const states = await givenStates(node);
  // A widget that is disabled and hidden still says which way it runs.
  const tells = (['visible', 'sensitive', 'vertical', 'horizontal'] as const).some((state) => states.has(state));
  return !tells && node.parent !== undefined && (await node.role()) === 'filler';
}

/** The toolkit, with what is plugged into its sockets. */
export function withSockets(toolkit: Toolkit): Toolkit {
  class MaybeSocket extends (toolkit.Accessible ?? Accessible) {
    override async states(): Promise<StateSet> {
      const states = await super.states();
      if (states.has('visible') || !this.parent || !(await isSocket(this))) return states;
      const [around, shown] = await Promise.all([this.parent.states(), isShown(this)]);
      // A tab's states are those of its label.
      const isOnTab = (await this.parent.role()) === 'page tab';
      const enabled = isOnTab || around.has('enabled');
      const showing = shown !== false && around.has(isOnTab ? 'selected' : 'showing');
      return states.with({ visible: shown !== false, showing, enabled, sensitive: enabled });
    }

    override async children(): Promise<Accessible[]> {
      const children = await super.children();
      if (children.length > 0 || !(await isSocket(this)) || (await isShown(this)) === undefined) return children;
      return this.once(MaybeSocket, async () => [(await plugOf(this)) ?? []].flat());
    }

    override async extents(): ReturnType<Accessible['extents']> {
      const own = await super.extents();
      // It gives its parent's.
      return (await this.role()) === 'filler' && (await isSocket(this)) ? (await plugOf(this))?.extents() : own;
    }

    override async whyIncomplete(): Promise<string | undefined> {
      if (!(await isSocket(this))) return super.whyIncomplete?.();
      if (!(await plugOf(this))) return 'it is to show a tree of another process, which has not arrived';
      return (await isShown(this)) === undefined
        ? 'it lies over another view, and neither tells which is hidden'
        : undefined;
    }
  }
  return { ...toolkit, Accessible: MaybeSocket };
}

function plugOf(socket: Accessible): Promise<Accessible | undefined> {
  return socket.once(plugOf, async () => {
    if ((await socket.childCount()) === 0) return undefined;
    return socket.childInAnyProcess(await socket.ask<Reference>('Accessible', 'GetChildAtIndex', 'i', 0));
  });
}

/** Nothing says that a socket's widget is hidden. But it keeps its last place, which a box then gives to another. */
function isShown(socket: Accessible): Promise<boolean | undefined> {
  return socket.once(isShown, async () => {
    const { parent } = socket;
    if (!parent || !SIDE_BY_SIDE.has(await parent.role())) return true;
    const found = await overlapping(socket);
    return found.includes('widget') ? false : found.includes('socket') ? undefined : true;
  });
}

/** What kinds of neighbour share some of the socket's place. */
function overlapping(socket: Accessible): Promise<('socket' | 'widget')[]> {
  return socket.once(overlapping, async () => {
    const [own, neighbours = []] = await Promise.all([socket.extents(), socket.parent?.children()]);
    const kindOf = async (other: Accessible): Promise<'socket' | 'widget' | undefined> => {
      const box = other.path === socket.path ? undefined : await other.extents();
      if (!own || !box || !intersect(own, box)) return undefined;
      if (await isSocket(other)) return 'socket';
      return (await other.states()).has('showing') && (await other.role()) !== 'scroll bar' ? 'widget' : undefined;
    };
    return (await Promise.all(neighbours.map((other) => unlessGone(kindOf(other))))).flatMap((kind) => kind ?? []);
  });
}

/** Whether the socket around this object may have lost its place. A grid looks like an overlay, whose children share theirs. */
export async function mayBeDisplaced(node: Accessible): Promise<boolean> {
  let socket: Accessible | undefined = node;
  while (socket?.peer === node.peer) socket = socket.parent;
  if (!socket?.parent) return false;
  const [own, around, others] = await Promise.all([socket.extents(), socket.parent.extents(), overlapping(socket)]);
  return others.length > 0 || (own !== undefined && around !== undefined && !sameRect(own, intersect(own, around)));
}
