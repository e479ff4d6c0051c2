/** A toolkit may call an element visible that is transparent, or that it only keeps for later use. The pixels tell. */
import {
  describeElement,
  flatten,
  hasState,
  intersect,
  type LiveElement,
  type NativeWindow,
  type Rect,
  type TreeIndex,
  visiblePart,
} from '@paneproof/model';
import { colourDistance } from '@paneproof/vision';
import type { Call } from './calls/call.js';
import { NotYet } from './calls/retry.js';
import type { AppContext } from './context.js';
import type { Resolved } from './lookup.js';

/** A gradient changes by less than this from one pixel to the next, and the edge of a letter by more. */
const FAINTEST_EDGE = 12;
/** What lies this near to an edge may be a neighbour's, or the frame of what holds it. */
const MARGIN = 3;

/** Whether nothing but a background is drawn in this part of a window. */
export async function isBlank(call: Call, area: Rect, window: NativeWindow): Promise<boolean> {
  const inner = {
    x: area.x + MARGIN,
    y: area.y + MARGIN,
    width: area.width - 2 * MARGIN,
    height: area.height - 2 * MARGIN,
  };
  const part = intersect(inner, window.bounds);
  if (!part) return false;
  const picture = await call.desktop.driver.capture(part, { ...window, id: window.host ?? window.id }, call.signal);
  // Only edges along a line count, so that a separator is no content.
  for (let pixel = 1; pixel < picture.width * picture.height; pixel++)
    if (pixel % picture.width > 0 && colourDistance(picture, pixel - 1, pixel) >= FAINTEST_EDGE) return false;
  return true;
}

async function isUndrawn(call: Call, app: AppContext, { key }: LiveElement, window?: NativeWindow): Promise<boolean> {
  const now = await app.driver.reread(key, { facets: ['bounds'], deep: false }, call.signal);
  const part = now && visiblePart(now);
  // The text of one that is cut off may lie in the other part.
  const isWhole = part && part.width === now.bounds?.width && part.height === now.bounds.height;
  return !!isWhole && !!window && window.state !== 'minimized' && isBlank(call, part, window);
}

/** Takes what is not drawn out of an element that has been read with all inside it, so that this is no part of its text. */
export async function dropUndrawn(call: Call, { app, index, element }: Resolved, whole: LiveElement): Promise<void> {
  const { window } = index.topLevel(element);
  const doubtful = flatten(whole).filter((each) => each.mayBeUndrawn && each !== whole && !hasState(each, 'hidden'));
  const blank = await Promise.all(doubtful.map((each) => isUndrawn(call, app, each, window)));
  const undrawn = new Set(doubtful.filter((_, at) => blank[at]));
  if (undrawn.size === 0) return;
  for (const each of flatten(whole)) each.children = each.children.filter((child) => !undrawn.has(child));
  // It may only be late.
  whole.mayShowMoreText = true;
}

/** An element that has only just been shown is not drawn yet either, so this is refused only at the deadline. */
export async function assertDrawn(
  call: Call,
  app: AppContext,
  elements: readonly LiveElement[],
  index: TreeIndex<LiveElement>,
): Promise<void> {
  const check = async (element: LiveElement): Promise<void> => {
    if (!(await isUndrawn(call, app, element, index.topLevel(element).window))) return;
    const reason = `${describeElement(element)} says that it shows, but nothing is drawn in its place`;
    const advice =
      'It may be hidden, transparent, cut off or covered, or be kept for reuse. The toolkit does not tell which.';
    throw new NotYet(reason, { code: 'NOT_SUPPORTED', explain: () => [advice] });
  };
  const pages = elements.flatMap((element) => pageAround(element, index));
  await Promise.all([...new Set([...elements, ...pages])].filter(({ mayBeUndrawn }) => mayBeUndrawn).map(check));
}

/** An action may be for a control that is transparent, as in Playwright, but not for a text or a page that is not drawn. */
export function assertPageDrawn(call: Call, { app, element, index }: Resolved): Promise<void> {
  return assertDrawn(call, app, element.role === 'text' ? [element] : pageAround(element, index), index);
}

function pageAround(element: LiveElement, index: TreeIndex<LiveElement>): LiveElement[] {
  return index.ancestors(element).filter(({ role, mayBeUndrawn }) => mayBeUndrawn && role === 'document');
}
