/**
 * The browser process answers every question from its copy of a page's tree, even while the page is frozen. A hit test
 * is the one that also reaches the page. Its answer is the last object that the page reported, if that holds the point,
 * and the page sends all its pending changes with each report. A point outside the page hits the page itself, which
 * holds every point. So when the answer for one point changes to the page, the page has just run and the copy is fresh.
 */

import { setTimeout as delay } from 'node:timers/promises';
import { abortable, center, intersect, type Point } from '@paneproof/model';
import pLimit, { type LimitFunction } from 'p-limit';
import { type Accessible, Gone, unlessGone } from '../../atspi/accessible.js';
import type { Peer } from '../../atspi/peer.js';
import { type Reference, SCREEN_COORDINATES } from '../../atspi/protocol.js';

const OUTSIDE: Point = { x: -30_000, y: -30_000 };
/** A page reports once a frame. The pauses grow, so that a page that is busy for long is not buried in requests. */
const FIRST_PAUSE = 4;
const LONGEST_PAUSE = 40;
const PAUSE_GROWTH = 1.1;
/** After this long without an answer, the caller looks whether the page is still there, and another point is tried. */
const ANSWER_TIMEOUT = 300;
const LONG_TIMEOUT = 2000;
const MOST_PROBES = 12;

/** Which of a page's points an app has last answered for. */
const probes = new WeakMap<Peer, number>();

/** Two exchanges at once would take each other's answers, so an app's take turns. */
const queues = new WeakMap<Peer, LimitFunction>();

function inTurn<T>({ peer, signal }: Accessible, exchange: () => Promise<T>): Promise<T> {
  const queue = queues.get(peer) ?? pLimit(1);
  queues.set(peer, queue);
  return abortable(queue(exchange), signal);
}

async function hit(page: Accessible, { x, y }: Point): Promise<Accessible> {
  const answer = await page.ask<Reference>('Component', 'GetAccessibleAtPoint', 'iiu', x, y, SCREEN_COORDINATES);
  if (!answer) throw new Gone();
  return page.childAt(answer) ?? page;
}

async function poll<T>(
  { signal }: Accessible,
  timeout: number,
  look: () => Promise<T | undefined>,
): Promise<T | undefined> {
  const end = performance.now() + timeout;
  for (let pause = FIRST_PAUSE; ; pause = Math.min(LONGEST_PAUSE, pause * PAUSE_GROWTH)) {
    const isLast = performance.now() > end;
    const seen = await look();
    if (seen !== undefined || isLast) return seen;
    await abortable(delay(pause), signal);
  }
}

/** Waits for an answer other than the page. */
function untilInside(page: Accessible, point: Point, timeout = ANSWER_TIMEOUT): Promise<Accessible | undefined> {
  return poll(page, timeout, async () => {
    const found = await hit(page, point);
    return found.path === page.path ? undefined : found;
  });
}

/** Waits for the page as the answer. The last request is for the point, so the next answer will be another again. */
function untilPage(page: Accessible, point: Point, timeout = ANSWER_TIMEOUT): Promise<true | undefined> {
  return poll(page, timeout, async () => {
    if ((await hit(page, point)).path === page.path) return true;
    await hit(page, OUTSIDE);
    return undefined;
  });
}

/** Whether the page has answered in good time. If not, the next call tries another point. A blank page is not asked. */
export async function pageAnswers(page: Accessible): Promise<boolean> {
  const point = await probe(page);
  if (!point) return true;
  return inTurn(page, async () => {
    if (await untilInside(page, point)) return Boolean(await untilPage(page, point));
    probes.set(page.peer, ((probes.get(page.peer) ?? 0) + 1) % MOST_PROBES);
    return false;
  });
}

/** The same for the frame at this point, to which the page passes the hit test on. */
export async function frameAnswers(page: Accessible, point: Point): Promise<boolean> {
  const known = (await probe(page)) ?? point;
  return inTurn(page, async () => {
    if (!(await untilInside(page, known)) || !(await untilPage(page, point))) return false;
    if (await untilInside(page, point)) return true;
    // A frozen frame gives no answer. Where one lets the pointer through, the page answers with itself.
    const isPage = async () => (await hit(page, point)).path === page.path || undefined;
    return Boolean((await untilInside(page, known)) && (await poll(page, ANSWER_TIMEOUT, isPage)));
  });
}

/** The middle of something that shows. Not all take the pointer, so there is a choice of them. */
async function probe(page: Accessible): Promise<Point | undefined> {
  const choice = probes.get(page.peer) ?? 0;
  const view = await page.extents();
  const points: Point[] = [];
  const queue = [...(await page.children())];
  while (view && queue.length > 0 && points.length <= choice) {
    const node = queue.shift() ?? page;
    const [extents, states] = (await unlessGone(Promise.all([node.extents(), node.states()]))) ?? [];
    if (!states?.has('visible')) continue;
    const part = states.has('showing') && extents && intersect(extents, view);
    if (part) points.push(center(part));
    if (points.length <= choice) queue.push(...((await unlessGone(node.children())) ?? []));
  }
  return points[choice] ?? points[0];
}

/** What a press at the point would reach, by the page's own hit test. It is the page itself if that does not say. */
export async function objectAt(page: Accessible, point: Point): Promise<Accessible> {
  const known = (await probe(page)) ?? point;
  return inTurn(page, async () => {
    // Until the page has reported every earlier point, the answer for this one may be only a guess from the bounds.
    const start = performance.now();
    if (!(await untilInside(page, known, LONG_TIMEOUT)) || !(await untilPage(page, point, LONG_TIMEOUT))) return page;
    // A point that hits only the page cannot be told from an answer that is late.
    return (await untilInside(page, point, ANSWER_TIMEOUT + 2 * (performance.now() - start))) ?? page;
  });
}

/** Makes the page send its pending changes with its next frame, which it would else hold back for up to 500 ms. */
export async function untilChanged<T>(page: Accessible, look: () => Promise<T | undefined>): Promise<T | undefined> {
  const point = (await probe(page)) ?? OUTSIDE;
  return inTurn(page, () =>
    poll(page, LONG_TIMEOUT, async () => {
      await hit(page, point);
      return look();
    }),
  );
}
