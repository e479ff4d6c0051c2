import { contains, describeElement, PaneproofError, type Point, visiblePart } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, pause, retry } from '../calls/retry.js';
import { type Resolved, refresh, windowOf } from '../lookup.js';
import type { DragOptions } from '../options.js';
import { TIMEOUTS } from '../timeouts.js';
import { type Find, waitOut } from './actionability.js';
import { catchUp } from './catch-up.js';
import { sendInput, withRealInput } from './delivery.js';
import { watchDrop } from './drop-check.js';
import { bringToFront } from './foreground.js';
import { pressChord } from './keys.js';
import { aimOrFail, path } from './pointer.js';
import { windowProblem } from './problems.js';
import { TWO_FRAMES } from './view.js';

/** Toolkits start a drag only after some movement, and a drop target must see the pointer move over it. */
const DRAG_STEPS = 8;

export function drag(call: Call, findSource: Find, findTarget: Find, options: DragOptions = {}): Promise<void> {
  const { inputLock, driver } = call.desktop;
  const { force } = options;
  return retry(call, async () => {
    const [source, target] = [await findSource(), await findTarget()];
    // A toolkit takes the moves of one frame for one, and starts a drag or answers it only in the next.
    const moveAndLetSee = async (point: Point, takesFrame = true): Promise<void> => {
      await driver.input.movePointer(point, call.signal);
      if (takesFrame) await pause(call, TWO_FRAMES);
      for (const app of new Set([target.app, source.app])) await catchUp(call, app);
    };
    await withRealInput(call, windowOf(source), async () => {
      const to = await aimOrFail(call, target, { position: options.targetPosition, force });
      const from = await aimOrFail(call, source, { position: options.sourcePosition, force, press: true });
      await assertStillThere(call, target, to);
      // What is dragged has a window of its own under the pointer, so this is asked before the press.
      const isCovered = !force && (await coverAt(call, target, to)) !== undefined;
      const confirm = force ? undefined : await watchDrop(call, source, target);
      await sendInput(call, target.app, () =>
        inputLock.pressing('left', call.signal, async () => {
          const points = path(from, to, options.steps ?? DRAG_STEPS);
          const stride = Math.ceil(points.length / DRAG_STEPS);
          for (const [at, point] of points.entries()) {
            if (isCovered && at === Math.floor(points.length / 2)) await uncover(call, target, to);
            await moveAndLetSee(point, at % stride === 0);
          }
          // A target answers only while the pointer moves over it.
          const hover = async (): Promise<void> => {
            for (const x of [to.x + 1, to.x]) await moveAndLetSee({ x, y: to.y });
          };
          await hover();
          if (!force) await untilAccepted(call, target, hover);
        }),
      );
      await confirm?.();
    });
  });
}

async function untilAccepted(call: Call, { element }: Resolved, hover: () => Promise<void>): Promise<void> {
  const attempt = async (): Promise<void> => {
    if (!(await call.desktop.driver.input.refusesDrop(call.signal))) return;
    await hover();
    throw new NotYet(`${describeElement(element)} does not accept the drop`);
  };
  const result = await keepTrying(call, attempt, call.remaining);
  if (!(result instanceof NotYet)) return;
  const advice = 'To drop it there all the same, pass { force: true }.';
  throw new PaneproofError('NO_EFFECT', `${result.reason}. ${advice}`, { retry: 'unsafe' });
}

async function assertStillThere(call: Call, target: Resolved, aimed: Point): Promise<void> {
  const part = visiblePart(await refresh(call, target, { facets: ['bounds'] }));
  if (part && contains(part, aimed)) return;
  throw new NotYet(`${describeElement(target.element)} is not in view together with the element to drag`);
}

async function coverAt(call: Call, target: Resolved, point: Point) {
  return windowProblem(target, await call.desktop.driver.windowAt(point, call.signal));
}

/** Raising the source has covered the target, so that is raised during the drag. If it cannot be, nothing is dropped. */
async function uncover(call: Call, target: Resolved, point: Point): Promise<void> {
  const attempt = async (): Promise<void> => {
    await bringToFront(call, target, { raise: true });
    const cover = await coverAt(call, target, point);
    waitOut(cover?.blocking ? undefined : cover);
  };
  const result = await keepTrying(call, attempt, TIMEOUTS.activation);
  if (!(result instanceof NotYet)) return;
  await pressChord(call, 'Escape');
  throw new PaneproofError('NO_EFFECT', `the drag was cancelled: ${result.reason}`);
}
