/** From an X window's properties to what the engine knows of it. */
import type { NativeWindow, Rect } from '@paneproof/model';
import type { XConnection } from './connection.js';

/** A top-level window, with what only this driver needs. */
export interface XWindow {
  info: NativeWindow;
  /** The area that the program draws. */
  client: Rect;
  modal: boolean;
  tooltip: boolean;
  /** Whether it is a panel at the edge of the screen. */
  dock: boolean;
  /** Whether it is GTK's file dialog, which Chromium and Electron use too. */
  choosesFile: boolean;
}

const INPUT_OUTPUT = 1;
export const VIEWABLE = 2;
/** Toolkits keep tiny mapped windows for their own grabs. */
const SMALLEST_POPUP = 3;

export function isTiny({ width, height }: Rect): boolean {
  return Math.min(width, height) < SMALLEST_POPUP;
}

export async function readFacts(x: XConnection, id: number, signal: AbortSignal) {
  const [attributes, client, title, types, states, frame, shadow] = await Promise.all([
    x.request('GetWindowAttributes', [id], signal),
    clientAreaOf(x, id, signal),
    x.text(id, '_NET_WM_NAME', signal),
    x.numbers(id, '_NET_WM_WINDOW_TYPE', signal),
    x.numbers(id, '_NET_WM_STATE', signal),
    x.numbers(id, '_NET_FRAME_EXTENTS', signal),
    x.numbers(id, '_GTK_FRAME_EXTENTS', signal),
  ]);
  // Every lookup reads these, so what says nothing more of an ordinary window is not asked of one.
  const isOrdinary = title !== '' && types.length === 1 && types[0] === x.atoms._NET_WM_WINDOW_TYPE_NORMAL;
  const [legacyTitle = '', [owner] = [], purpose = ''] = isOrdinary
    ? []
    : await Promise.all([
        x.text(id, 'WM_NAME', signal),
        x.numbers(id, 'WM_TRANSIENT_FOR', signal),
        x.text(id, 'WM_WINDOW_ROLE', signal),
      ]);
  return { attributes, client, title, legacyTitle, types, states, owner, frame, shadow, purpose };
}

/** Nothing for a window that is not on screen, or that no user would call one. */
export function describe(
  { atoms }: XConnection,
  { id, pid, active, popup }: { id: number; pid: number; active: boolean; popup: boolean },
  facts: Awaited<ReturnType<typeof readFacts>>,
): XWindow | undefined {
  const { attributes, client, title, legacyTitle, types, states, owner, frame, shadow, purpose } = facts;
  const minimized = states.includes(atoms._NET_WM_STATE_HIDDEN);
  if (attributes.klass !== INPUT_OUTPUT || (attributes.mapState !== VIEWABLE && !minimized)) return undefined;
  if (popup && (isTiny(client) || types.includes(atoms._NET_WM_WINDOW_TYPE_DND))) return undefined;

  const [left = 0, right = 0, top = 0, bottom = 0] = [0, 1, 2, 3].map(
    (side) => (frame[side] ?? 0) - (shadow[side] ?? 0),
  );
  const bounds = {
    x: client.x - left,
    y: client.y - top,
    width: client.width + left + right,
    height: client.height + top + bottom,
  };
  const maximized =
    states.includes(atoms._NET_WM_STATE_MAXIMIZED_HORZ) && states.includes(atoms._NET_WM_STATE_MAXIMIZED_VERT);
  const isDialog = types.length > 0 ? types.includes(atoms._NET_WM_WINDOW_TYPE_DIALOG) : Boolean(owner);
  const info: NativeWindow = {
    id,
    pid,
    title: popup ? '' : title || legacyTitle,
    kind: popup ? 'popup' : isDialog ? 'dialog' : 'normal',
    bounds,
    state: minimized ? 'minimized' : maximized ? 'maximized' : 'normal',
    active,
  };
  return {
    info,
    client,
    modal: states.includes(atoms._NET_WM_STATE_MODAL),
    tooltip: types.includes(atoms._NET_WM_WINDOW_TYPE_TOOLTIP),
    dock: types.includes(atoms._NET_WM_WINDOW_TYPE_DOCK),
    choosesFile: purpose === 'GtkFileChooserDialog',
  };
}

export async function clientAreaOf(x: XConnection, id: number, signal: AbortSignal): Promise<Rect> {
  const [{ width, height }, { destX, destY }] = await Promise.all([
    x.request('GetGeometry', [id], signal),
    x.request('TranslateCoordinates', [id, x.root, 0, 0], signal),
  ]);
  return { x: destX, y: destY, width, height };
}
