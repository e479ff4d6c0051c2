import { contains, describeElement, type Point, parseKey } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { NotYet, pause, retry } from '../calls/retry.js';
import { type Resolved, refresh, windowOf } from '../lookup.js';
import type { DragOptions, HoverOptions } from '../options.js';
import type { Find } from './actionability.js';
import { type AimOptions, aim } from './aim.js';
import { catchUp } from './catch-up.js';
import { noPlace } from './click.js';
import { notOffered, realInputRefusal, sendCommand, sendInput, withRealInput } from './delivery.js';
import { reveal } from './scroll.js';
import { TWO_FRAMES, visiblePart } from './view.js';

async function aimOrFail(call: Call, found: Resolved, options?: AimOptions): Promise<Point> {
  const point = await aim(call, found, options);
  if (!point) throw noPlace(found);
  return point;
}

export function hover(call: Call, find: Find, { position, force, modifiers = [] }: HoverOptions = {}): Promise<void> {
  return retry(call, async () => {
    const found = await find();
    await withRealInput(call, windowOf(found), () =>
      call.desktop.hands.holding(modifiers.map(parseKey), call.signal, async () => {
        await aimOrFail(call, found, { position, force });
        call.delivery = 'physical';
        call.desktop.hands.leftBehind = undefined;
      }),
    );
  });
}

export function scroll(call: Call, find: Find, dx: number, dy: number): Promise<void> {
  return retry(call, async () => {
    const found = await find();
    const refusal = await realInputRefusal(call, windowOf(found));
    if (call.input !== 'physical' && refusal) {
      if (await sendCommand(call, found, { type: 'scroll', dx, dy })) return;
      throw notOffered(call, found, 'scroll it', refusal);
    }
    await withRealInput(call, windowOf(found), async () => {
      await aimOrFail(call, found);
      await sendInput(call, found.app, () => call.desktop.driver.input.turnWheel(dx, dy, call.signal));
    });
  });
}

export function scrollIntoView(call: Call, find: Find): Promise<void> {
  return retry(call, async () => {
    const found = await find();
    await call.desktop.hands.take(call.signal, () => reveal(call, found));
  });
}

/** Toolkits start a drag only after some movement, and a drop target must see the pointer move over it. */
const DRAG_STEPS = 8;

export function drag(call: Call, findSource: Find, findTarget: Find, options: DragOptions = {}): Promise<void> {
  const { hands, driver } = call.desktop;
  const moveAndLetSee = async (point: Point, ...seers: Resolved[]): Promise<void> => {
    await driver.input.movePointer(point, call.signal);
    for (const app of new Set(seers.map((seer) => seer.app))) await catchUp(call, app);
  };
  return retry(call, async () => {
    const [source, target] = [await findSource(), await findTarget()];
    await withRealInput(call, windowOf(source), async () => {
      const to = await aimOrFail(call, target, { position: options.targetPosition, force: options.force });
      const from = await aimOrFail(call, source, {
        position: options.sourcePosition,
        force: options.force,
        press: true,
      });
      await assertStillThere(call, target, to);
      await sendInput(call, target.app, () =>
        hands.pressing('left', call.signal, async () => {
          for (const point of path(from, to, options.steps ?? DRAG_STEPS)) await moveAndLetSee(point, source, target);
          // The target answers each move a frame later, and a drop before its answer is refused.
          for (const x of [to.x + 1, to.x]) {
            await moveAndLetSee({ x, y: to.y }, source, target);
            await pause(call, TWO_FRAMES);
            await catchUp(call, source.app);
          }
        }),
      );
    });
  });
}

async function assertStillThere(call: Call, target: Resolved, aimed: Point): Promise<void> {
  const part = visiblePart(await refresh(call, target, { facets: ['bounds'] }));
  if (part && contains(part, aimed)) return;
  throw new NotYet(`${describeElement(target.element)} is not in view together with the element to drag`);
}

/** Evenly spaced points after `from`, the last of them `to`. */
export function path(from: Point, to: Point, steps: number): Point[] {
  return Array.from({ length: steps }, (_, step) => ({
    x: Math.round(from.x + ((to.x - from.x) * (step + 1)) / steps),
    y: Math.round(from.y + ((to.y - from.y) * (step + 1)) / steps),
  }));
}
