/** What /proc says about processes. A process may end between any two reads, so each tolerates that. */
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

export interface ProcessInfo {
  pid: number;
  parent: number;
  session: number;
}

function read(pid: number, file: string): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return undefined;
  }
}

/** Nothing for a process that has ended, even if its parent has not collected it yet. */
export function processInfo(pid: number): ProcessInfo | undefined {
  const stat = read(pid, 'stat');
  // The name before the last parenthesis may hold anything.
  const [state, parent, , session] = stat?.slice(stat.lastIndexOf(')') + 2).split(' ') ?? [];
  return state === undefined || state === 'Z' || state === 'X'
    ? undefined
    : { pid, parent: Number(parent), session: Number(session) };
}

export function allPids(): number[] {
  return readdirSync('/proc').map(Number).filter(Number.isInteger);
}

/** The environment that the process started with, as `NAME=value` entries. */
export function environmentOf(pid: number): string[] {
  return read(pid, 'environ')?.split('\0') ?? [];
}

/** The kernel cuts `comm` at 15 characters; the command line may have the rest. */
export function programName(pid: number): string {
  const short = read(pid, 'comm')?.trim() ?? '';
  const words = read(pid, 'cmdline')?.split('\0', 2) ?? [];
  return (
    words.map((word) => path.basename(word)).find((word) => word.startsWith(short) && !word.includes(' ')) ?? short
  );
}
