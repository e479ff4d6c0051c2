/** What /proc says about processes. A process may end between any two reads, so each tolerates that. */
import { readdirSync, readFileSync } from 'node:fs';
import { uptime } from 'node:os';
import path from 'node:path';
import type { ProcessActivity } from '@paneproof/model';

export interface ProcessInfo {
  pid: number;
  parent: number;
  session: number;
  /** It is running, or waits for a core or a disk. */
  isBusy: boolean;
  isExiting: boolean;
  isKernel: boolean;
  /** In milliseconds. */
  cpuTime: number;
  /** Milliseconds from the machine's start to its own. */
  started: number;
}

/** Places in /proc/PID/stat, counted from the state. */
const STAT = { state: 0, parent: 1, session: 3, flags: 6, userTime: 11, systemTime: 12, startTime: 19, exit: 49 };
const TICK = 10;
const PF_EXITING = 0x4;
const PF_KTHREAD = 0x200000;
const SIGKILL_BIT = 1n << 8n;

function read(pid: number, file: string): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return undefined;
  }
}

function hasEnded(state: string | undefined): boolean {
  return state === 'Z' || state === 'X';
}

function statOf(pid: number): string[] {
  const stat = read(pid, 'stat');
  // The name before the last parenthesis may hold anything.
  return stat?.slice(stat.lastIndexOf(')') + 2).split(' ') ?? [];
}

/** Nothing for a process that has ended, even if its parent has not collected it yet. */
export function processInfo(pid: number): ProcessInfo | undefined {
  const fields = statOf(pid);
  const state = fields[STAT.state];
  if (!state || hasEnded(state)) return undefined;
  const field = (name: keyof typeof STAT): number => Number(fields[STAT[name]]);
  return {
    pid,
    parent: field('parent'),
    session: field('session'),
    isBusy: state === 'R' || state === 'D',
    isExiting: (field('flags') & PF_EXITING) !== 0,
    isKernel: (field('flags') & PF_KTHREAD) !== 0,
    cpuTime: (field('userTime') + field('systemTime')) * TICK,
    started: field('startTime') * TICK,
  };
}

/** How a process has ended, as `waitpid` would give it, for as long as its parent has not collected that. */
export function uncollectedStatus(pid: number): number | undefined {
  const fields = statOf(pid);
  return hasEnded(fields[STAT.state]) ? Number(fields[STAT.exit]) : undefined;
}

/** True from the moment that a process is killed. On a busy machine its windows and sockets last a while longer. */
export function isEnding(pid: number): boolean {
  const pending = /^ShdPnd:\s*(\w+)/m.exec(read(pid, 'status') ?? '')?.[1] ?? '0';
  return (BigInt(`0x${pending}`) & SIGKILL_BIT) !== 0n || (processInfo(pid)?.isExiting ?? true);
}

export function activityOf(pid: number): ProcessActivity | undefined {
  const info = processInfo(pid);
  return info && { pid, age: uptime() * 1000 - info.started, cpuTime: info.cpuTime, isBusy: info.isBusy };
}

export function allPids(): number[] {
  return readdirSync('/proc').map(Number).filter(Number.isInteger);
}

/** The environment that the process started with, as `NAME=value` entries. */
export function environmentOf(pid: number): string[] {
  return read(pid, 'environ')?.split('\0') ?? [];
}

/** Whether the process has loaded a shared library whose file name starts so. */
export function hasLoaded(pid: number, library: string): boolean {
  return read(pid, 'maps')?.includes(`/${library}`) ?? false;
}

/** The kernel cuts `comm` at 15 characters; the command line may have the rest. */
export function programName(pid: number): string {
  const short = read(pid, 'comm')?.trim() ?? '';
  const words = read(pid, 'cmdline')?.split('\0', 2) ?? [];
  return (
    words.map((word) => path.basename(word)).find((word) => word.startsWith(short) && !word.includes(' ')) ?? short
  );
}
