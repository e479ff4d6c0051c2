import {
  type Bitmap,
  type Driver,
  describeElement,
  heightOf,
  intersect,
  type NativeWindow,
  type Point,
  union,
  visiblePart,
} from '@paneproof/model';
import { compose, encodePng } from '@paneproof/vision';
import { catchUp } from './actions/catch-up.js';
import { reveal } from './actions/scroll.js';
import { TWO_FRAMES } from './actions/view.js';
import { Rule } from './arguments.js';
import type { Call } from './calls/call.js';
import { NotYet, pause } from './calls/retry.js';
import { retryStep, type Scope, Step } from './calls/step.js';
import type { AppContext, Target } from './context.js';
import { findOne, windowOf } from './lookup.js';
import type { ScreenshotOptions } from './options.js';
import { saveFile } from './save-file.js';

/** Pixels, and where on the screen they were. */
export type Picture = Bitmap & Point;

/** The step behind `screenshot()` of a locator, an app and a desktop. */
export function screenshot<T>(
  scope: Scope,
  options: ScreenshotOptions | undefined,
  use: (picture: Picture) => T | Promise<T>,
): Promise<T> {
  const { desktop, app, selector = [] } = scope;
  const [owner, verb] = app
    ? [selector.length > 0 ? 'locator' : 'app', 'Screenshot']
    : ['desktop', 'Screenshot desktop'];
  return retryStep(scope, Step.read(`${owner}.screenshot`, verb, { path: Rule.string }), options, async (call) => {
    const picture = await (app ? tryCapture(call, { desktop, app, selector }) : captureDesktop(call));
    return use(picture);
  });
}

/** One try at a picture of an app, or of a locator's one match. */
export function tryCapture(call: Call, target: Target): Promise<Picture> {
  return target.selector.length > 0 ? tryCaptureElement(call, target) : tryCaptureApp(call, target.app);
}

async function captureDesktop(call: Call): Promise<Picture> {
  const { driver } = call.desktop;
  const area = (await driver.displays(call.signal)).map(({ bounds }) => bounds).reduce(union);
  return { ...area, ...(await driver.capture(area, undefined, call.signal)) };
}

/** All of an app's windows, and nothing of other apps. It works on a frozen app too. */
async function tryCaptureApp(call: Call, app: AppContext): Promise<Picture> {
  await letPaint(call, app);
  const windows = (await app.driver.windows(call.signal)).filter(({ state }) => state !== 'minimized');
  if (windows.length === 0) throw new NotYet('the app shows no window');
  return captureWindows(call.desktop.driver, windows, call.signal);
}

/** Some windows, each as it alone draws itself, in one picture. */
export async function captureWindows(
  driver: Driver,
  windows: readonly NativeWindow[],
  signal: AbortSignal,
): Promise<Picture> {
  const layers = await Promise.all(
    windows
      .toSorted((a, b) => heightOf(a) - heightOf(b))
      .map(async (window) => ({
        ...window.bounds,
        ...(await driver.capture(window.bounds, window, signal)),
      })),
  );
  const area = windows.map(({ bounds }) => bounds).reduce(union);
  return { ...area, ...compose(area, layers) };
}

async function tryCaptureElement(call: Call, target: Target): Promise<Picture> {
  const found = await findOne(call, target);
  const window = windowOf(found);
  if (!window || found.element.states.includes('hidden'))
    throw new NotYet(`${describeElement(found.element)} is hidden`);
  const part = visiblePart(await call.desktop.inputLock.take(call.signal, () => reveal(call, found)));
  const area = part && intersect(part, window.bounds);
  if (!area) throw new NotYet(`${describeElement(found.element)} has no place on screen`);
  await letPaint(call, found.app);
  return { ...area, ...(await call.desktop.driver.capture(area, window, call.signal)) };
}

/** A toolkit paints on its next frame, and not when it handles the input. */
export async function letPaint(call: Call, app: AppContext): Promise<void> {
  await catchUp(call, app);
  await pause(call, TWO_FRAMES);
  await catchUp(call, app);
}

/** Encodes a screenshot, and writes it if a file is named. */
export async function deliverPng(bitmap: Bitmap, file: string | undefined): Promise<Buffer> {
  const png = encodePng(bitmap);
  if (file !== undefined) await saveFile(file, png, 'the screenshot');
  return png;
}
