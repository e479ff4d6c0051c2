import { ignoreError, type Rect, union, unsupported } from '@paneproof/model';
import type { XConnection } from './connection.js';

const INPUT_OUTPUT = 1;
const FROM_PARENT = 0;
const REPLACE = 0;
const SET_SHAPE = 0;
const BOUNDING_SHAPE = 0;
const INPUT_SHAPE = 2;
const ATOM_BITS = 32;
/** No call waits for the removal, and the server may have stopped. */
const REMOVAL_TIMEOUT = 1000;

/** Paint above all windows: a window that is cut to the shape of the areas, and that input passes through. */
export async function showOverlay(
  x: XConnection,
  areas: readonly Rect[],
  colour: number,
  signal: AbortSignal,
): Promise<number> {
  const { shape } = x.extensions;
  if (!shape) throw unsupported('this X server lacks the SHAPE extension');
  const { client, atoms } = x;
  const whole = areas.reduce(union);
  const id = client.AllocID();
  const values = { backgroundPixel: colour, overrideRedirect: 1 };
  const place = [whole.x, whole.y, whole.width, whole.height] as const;
  client.CreateWindow(id, x.root, ...place, 0, FROM_PARENT, INPUT_OUTPUT, FROM_PARENT, values);
  // Like the icon under a dragging pointer, it is nobody's window: `Windows` skips those, on every connection.
  client.ChangeProperty(REPLACE, id, atoms._NET_WM_WINDOW_TYPE, atoms.ATOM, ATOM_BITS, [atoms._NET_WM_WINDOW_TYPE_DND]);
  const parts = areas.map((area) => [area.x - whole.x, area.y - whole.y, area.width, area.height]);
  shape.Rectangles(SET_SHAPE, BOUNDING_SHAPE, id, 0, 0, parts);
  shape.Rectangles(SET_SHAPE, INPUT_SHAPE, id, 0, 0, []);
  client.MapWindow(id);

  await x.flush(signal).catch((error: unknown) => {
    void hideOverlay(x, [id]);
    throw error;
  });
  return id;
}

export async function hideOverlay(x: XConnection, ids: number[]): Promise<void> {
  if (x.lost.aborted) return;
  for (const id of ids) x.client.DestroyWindow(id);
  await x.flush(AbortSignal.timeout(REMOVAL_TIMEOUT)).catch(ignoreError('removing an overlay'));
}
