/** Whether a process has anything left to do, where nothing can be sent to it that it would answer. */
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { abortable } from '@paneproof/model';

const FIRST_PAUSE = 2;
const LONGEST_PAUSE = 20;
const PAUSE_GROWTH = 1.2;
/** A page passes on what has changed with its next frame. */
const FRAME = 17;

/** A thread may end at any time. */
export function procFile(pid: number, file: string): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return undefined;
  }
}

/** The ids of the process's threads whose names fit. */
export function threadsNamed(pid: number, name: RegExp): number[] {
  try {
    return readdirSync(`/proc/${pid}/task`)
      .map(Number)
      .filter((thread) => name.test(procFile(thread, 'comm') ?? ''));
  } catch {
    return [];
  }
}

/** Whether it sleeps, or has ended. A main thread must sleep in its event loop, and not on a lock in the middle of a script. */
function isIdle(thread: number, isMain: boolean): boolean {
  const stat = procFile(thread, `task/${thread}/stat`);
  const state = stat?.[stat.lastIndexOf(')') + 2];
  if (state !== 'S') return state === undefined || state === 'Z' || state === 'X';
  return !isMain || !waitsOnLock(thread);
}

/** Some kernels do not tell where a thread sleeps. */
export function waitsOnLock(thread: number): boolean {
  return procFile(thread, 'wchan')?.includes('futex') ?? false;
}

/** Resolves once each thread has been seen idle, in this order; never, while one is stopped or in an endless loop. */
export async function untilIdle(threads: number[], mains: number[], signal: AbortSignal): Promise<void> {
  for (const thread of threads) {
    let pause = FIRST_PAUSE;
    for (; !isIdle(thread, mains.includes(thread)); pause = Math.min(LONGEST_PAUSE, pause * PAUSE_GROWTH))
      await abortable(delay(pause), signal);
  }
}

export async function nextFrame(signal: AbortSignal): Promise<void> {
  await abortable(delay(FRAME), signal);
}
