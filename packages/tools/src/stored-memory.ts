/** Without a session, each call of the command line is a process of its own, so what lasts is kept in files. */

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { version } from '@paneproof/engine';
import { unlessFails } from '@paneproof/model';
import type { Memories } from './memory.js';
import { isOwnFolder, OWNER_ONLY, USER } from './own-folder.js';

const KEPT_FOR = 24 * 60 * 60 * 1000;
const OWNER_READS_AND_WRITES = 0o600;
const NAME_DIGITS = 32;
/** A memory's file, or its draft. */
const OWN_NAME = /^[0-9a-f]{32}\.json(\.\d+)?$/;

/** For the desktop that this process runs in. Another desktop, or another release, finds nothing of it. */
export function storedMemories(): Memories {
  const { XDG_RUNTIME_DIR, DISPLAY, DBUS_SESSION_BUS_ADDRESS, SESSIONNAME } = process.env;
  const folder = path.join(XDG_RUNTIME_DIR || tmpdir(), `paneproof-refs-${USER}`);
  return (agentId) => {
    const fileOf = (name: string): string => {
      const key = JSON.stringify([version(), DISPLAY, DBUS_SESSION_BUS_ADDRESS, SESSIONNAME, agentId, name]);
      return path.join(folder, `${createHash('sha256').update(key).digest('hex').slice(0, NAME_DIGITS)}.json`);
    };
    return {
      isOnDisk: true,
      has: (name) => existsSync(fileOf(name)),
      get(name) {
        if (!isOwnFolder(folder)) return undefined;
        return unlessFails('reading stored refs', () => JSON.parse(readFileSync(fileOf(name), 'utf8')));
      },
      set(name, value) {
        mkdirSync(folder, { recursive: true, mode: OWNER_ONLY });
        if (isOwnFolder(folder)) removeOld(folder);
        const draft = `${fileOf(name)}.${process.pid}`;
        writeFileSync(draft, JSON.stringify(value), { mode: OWNER_READS_AND_WRITES });
        renameSync(draft, fileOf(name));
      },
      delete(name) {
        if (isOwnFolder(folder)) rmSync(fileOf(name), { force: true });
      },
    };
  };
}

function removeOld(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => OWN_NAME.test(each))) {
    const file = path.join(folder, name);
    const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - written > KEPT_FOR) rmSync(file, { force: true });
  }
}
