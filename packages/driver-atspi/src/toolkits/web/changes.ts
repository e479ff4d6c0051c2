import { type Accessible, Gone } from '../../atspi/accessible.js';
import { type Reference, SCREEN_COORDINATES } from '../../atspi/protocol.js';
import type { Engine } from './engine.js';

const CHANGE_TIMEOUT = 2000;

/** `untilChanged` for an engine whose `catchUpWith` takes a frame or more. */
export function lookingAfter(catchUpWith: Engine['catchUpWith']): Engine['untilChanged'] {
  return async (page, look) => {
    for (const end = performance.now() + CHANGE_TIMEOUT; ; ) {
      const isLast = performance.now() > end;
      await catchUpWith(page);
      const seen = await look();
      if (seen !== undefined || isLast) return seen;
    }
  };
}

/** `objectAt` for an engine that answers a hit test at once. */
export async function hitTest(page: Accessible, { x, y }: { x: number; y: number }): Promise<Accessible> {
  const [ownX, ownY] = [x, y].map((value) => Math.round(value / page.frame.scale));
  const answer = await page.ask<Reference>('Component', 'GetAccessibleAtPoint', 'iiu', ownX, ownY, SCREEN_COORDINATES);
  if (!answer) throw new Gone();
  return page.childAt(answer) ?? page;
}
