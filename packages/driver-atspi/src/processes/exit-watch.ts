/** Learns how a process has ended that is not our child. Linux tells that through a pidfd, from version 6.15. */
import { closeSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants } from 'node:os';
import type { ExitStatus } from '@paneproof/model';
import { uncollectedStatus } from './proc.js';

const SYS_PIDFD_OPEN = 434;
/** From linux/pidfd.h: the request, and its `struct pidfd_info`. */
const PIDFD_GET_INFO = 0xc040ff0b;
const PIDFD_INFO_EXIT = 8;
const INFO = { size: 64, mask: 0, exitCode: 60 };
const SIGNAL_BITS = 0x7f;

let libc: Record<'syscall' | 'ioctl', (...args: unknown[]) => number> | undefined;

/** Most launches never need these, so they are loaded at the first use. */
function loadLibc(): NonNullable<typeof libc> {
  const koffi: typeof import('koffi') = createRequire(import.meta.url)('koffi');
  const loaded = koffi.load(null);
  return { syscall: loaded.func('long syscall(long, ...)'), ioctl: loaded.func('int ioctl(int, unsigned long, ...)') };
}

export class ExitWatch {
  readonly #pid: number;
  #descriptor: number;

  /** The process must still be there. */
  constructor(pid: number) {
    libc ??= loadLibc();
    this.#pid = pid;
    this.#descriptor = libc.syscall(SYS_PIDFD_OPEN, 'int', pid, 'int', 0);
  }

  /** Nothing while the process runs, and where the kernel does not tell. */
  status(): ExitStatus | undefined {
    const status = uncollectedStatus(this.#pid) ?? this.#collectedStatus();
    if (status === undefined) return undefined;
    const number = status & SIGNAL_BITS;
    if (number === 0) return { code: status >> 8, signal: null };
    const [signal = null] = Object.entries(constants.signals).find(([, each]) => each === number) ?? [];
    return { code: null, signal };
  }

  close(): void {
    if (this.#descriptor >= 0) closeSync(this.#descriptor);
    this.#descriptor = -1;
  }

  #collectedStatus(): number | undefined {
    const info = Buffer.alloc(INFO.size);
    info.writeUInt32LE(PIDFD_INFO_EXIT, INFO.mask);
    if (libc?.ioctl(this.#descriptor, PIDFD_GET_INFO, 'void *', info) !== 0) return undefined;
    return info.readUInt32LE(INFO.mask) & PIDFD_INFO_EXIT ? info.readInt32LE(INFO.exitCode) : undefined;
  }
}
