import { readdirSync, readFileSync } from 'node:fs';

function read(pid: number | string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** A process that has ended stays listed until its parent collects it. */
export function isRunning(pid: number): boolean {
  return /\) [^ZX]/.test(read(pid, 'stat'));
}

/** The processes whose arguments or environment mention this text, such as a folder that only one test knows. */
export function processesMentioning(text: string): { pid: number; command: string }[] {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name) && (read(name, 'cmdline') + read(name, 'environ')).includes(text))
    .map((name) => ({ pid: Number(name), command: read(name, 'cmdline').replaceAll('\0', ' ') }));
}
