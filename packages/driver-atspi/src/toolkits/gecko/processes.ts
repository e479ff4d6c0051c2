/**
 * Gecko answers every question from its copy of a page's tree, and no question reaches the page. So the page's process is
 * watched: once it has been idle, and is again a frame later, it has handled its input and sent its changes.
 */
import type { Peer } from '../../atspi/peer.js';
import { allPids, processInfo } from '../../processes/proc.js';
import { nextFrame, procFile, threadsNamed, untilIdle } from '../web/idle.js';

/** Gecko gives this `oom_score_adj`, or more, to a process whose pages are all in the background. */
const BACKGROUND = 200;
/** The threads that carry messages between the processes, and that start a frame. */
const CARRIERS = /IPC I\/O|Vsync/i;

const carriers = new WeakMap<Peer, Map<number, number[]>>();
const bereft = new WeakSet<Peer>();

/** Whether a process has ended whose page was last seen in the foreground. */
export function hasLostProcess(peer: Peer): boolean {
  return bereft.has(peer);
}

export async function untilPagesRest(peer: Peer, signal: AbortSignal): Promise<void> {
  await peer.roundTrip(signal);
  const pages = foregroundProcesses(peer.pid);
  const before = carriers.get(peer);
  if ([...(before?.keys() ?? [])].some((pid) => !processInfo(pid))) bereft.add(peer);
  const known = new Map([peer.pid, ...pages].map((pid) => [pid, before?.get(pid) ?? threadsNamed(pid, CARRIERS)]));
  carriers.set(peer, known);
  const between = [...known.values()].flat();
  await untilIdle([...between, ...pages], pages, signal);
  await nextFrame(signal);
  await untilIdle([...between, ...pages, ...between], pages, signal);
  await peer.roundTrip(signal);
}

/** They are the browser's children, or those of its fork server. */
function foregroundProcesses(browser: number): number[] {
  const parents = new Map(allPids().map((pid) => [pid, processInfo(pid)?.parent]));
  const scoreOf = (pid: number): number => Number(procFile(pid, 'oom_score_adj'));
  const lowest = Math.max(BACKGROUND, scoreOf(browser) + 1);
  return [...parents].flatMap(([pid, parent = 0]) => {
    if (parent !== browser && parents.get(parent) !== browser) return [];
    return /-contentproc[\0 ].*[\0 ]tab[\0 ]*$/s.test(procFile(pid, 'cmdline') ?? '') && scoreOf(pid) < lowest
      ? pid
      : [];
  });
}
