/** Types for the part of the `x11` package that we use; it ships none. */
import type { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';

/** Returning true says that an error has been dealt with. */
export type Reply<T> = (error: Error | null, value: T) => boolean;

export interface XEvent {
  name: string;
  wid?: number;
  /** Of `ConfigureNotify`: the window that has changed. */
  wid1?: number;
  overrideRedirect?: boolean;
  atom?: number;
  state?: number;
  keycode?: number;
  /** Of a key event: the modifiers. */
  buttons?: number;
  time?: number;
  data?: number[];
  requestor?: number;
  selection?: number;
  target?: number;
  property?: number;
}

export interface Property {
  type: number;
  format: number;
  data: Buffer;
}

export interface Geometry {
  xPos: number;
  yPos: number;
  width: number;
  height: number;
}

export interface Cursor {
  cursorName: string;
  cursorImage: Buffer;
}

/** A run of protocol elements that the RECORD extension has caught. */
export interface Recorded {
  category: number;
  data: Buffer;
}

type Range = { first: number; last: number };

export interface Extensions {
  xkb: unknown;
  fixes: { GetCursorImageAndName(reply: Reply<Cursor>): void };
  record: {
    CreateContext(
      context: number,
      header: number,
      clients: number[],
      ranges: { deliveredEvents?: Range; deviceEvents?: Range }[],
    ): void;
    EnableContext(context: number, onData: (recorded: Recorded) => void, onEnd: Reply<unknown>): void;
  };
  xtest: { FakeInput(type: number, detail: number, time: number, root: number, x: number, y: number): void };
  res: { QueryClientIds(specs: { client: number; mask: number }[], reply: Reply<{ value: number[] }[]>): void };
  composite: {
    RedirectSubwindows(window: number, update: number): void;
    NameWindowPixmap(window: number, pixmap: number): void;
  };
  shape: { Rectangles(operation: number, kind: number, window: number, x: number, y: number, areas: number[][]): void };
  xinerama: { QueryScreens(reply: Reply<{ x: number; y: number; width: number; height: number }[]>): void };
}

/** The client's methods that take a `Reply` as their last argument, with what that gets. */
export interface Requests {
  GetWindowAttributes(window: number): { klass: number; mapState: number; overrideRedirect: number };
  GetGeometry(window: number): Geometry;
  QueryTree(window: number): { parent: number; children: number[] };
  TranslateCoordinates(from: number, to: number, x: number, y: number): { child: number; destX: number; destY: number };
  InternAtom(onlyIfExists: boolean, name: string): number;
  GetAtomName(atom: number): string;
  GetProperty(remove: number, window: number, name: number, type: number, offset: number, length: number): Property;
  GetSelectionOwner(selection: number): number;
  GetInputFocus(): { focus: number };
  QueryPointer(window: number): { rootX: number; rootY: number; keyMask: number };
  GetKeyboardMapping(first: number, count: number): number[][];
  GetImage(
    format: number,
    drawable: number,
    x: number,
    y: number,
    width: number,
    height: number,
    planes: number,
  ): { data: Buffer };
}

export interface XClient extends EventEmitter {
  stream?: Socket;
  atoms: Record<string, number>;
  atom_names: Record<number, string>;
  /** The number of the last request. */
  seq_num: number;
  /** By request. Of one with many replies, the fourth item gathers them. */
  replies: Record<number, unknown[] | undefined>;
  require<Name extends keyof Extensions>(name: Name, reply: Reply<Extensions[Name]>): void;
  AllocID(): number;
  ReleaseID(id: number): void;
  CreateWindow(
    id: number,
    parent: number,
    x: number,
    y: number,
    width: number,
    height: number,
    border: number,
    depth: number,
    kind: number,
    visual: number,
    values: { eventMask?: number; backgroundPixel?: number; overrideRedirect?: number },
  ): void;
  DestroyWindow(window: number): void;
  ClearArea(window: number, x: number, y: number, width: number, height: number, exposures: number): void;
  ChangeWindowAttributes(window: number, values: { eventMask: number }): void;
  ChangeProperty(
    mode: number,
    window: number,
    name: number,
    type: number,
    format: number,
    data: Buffer | number[],
  ): void;
  SendEvent(to: number, propagate: boolean, mask: number, event: XEvent): void;
  SendClientMessage(to: number, about: number, type: number, format: number, data: number[], mask: number): void;
  SetSelectionOwner(owner: number, selection: number, time: number): void;
  ConvertSelection(requestor: number, selection: number, target: number, property: number, time: number): void;
  ChangeKeyboardMapping(first: number, perKeycode: number, keysyms: number[]): void;
  FreePixmap(pixmap: number): void;
  DeleteProperty(window: number, name: number): void;
  MapWindow(window: number): void;
}

export interface XDisplay {
  min_keycode: number;
  max_keycode: number;
  screen: { root: number }[];
}

interface Library {
  createClient(
    options: { display: string; auth?: { name: string; data: string }; shm: false },
    ready: (error: Error | null, display: XDisplay) => void,
  ): XClient;
  /** By name. The description of a character's starts with that character in brackets. */
  keySyms: Record<string, { code: number; description: string | null }>;
  eventMask: Record<
    'FocusChange' | 'PropertyChange' | 'StructureNotify' | 'SubstructureNotify' | 'SubstructureRedirect',
    number
  >;
}

export const x11 = createRequire(import.meta.url)('x11') as Library;
