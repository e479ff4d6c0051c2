import { mkdirSync, mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { OWNER_ONLY } from '../own-folder.js';
import { claimName } from './claim.js';
import { ADDRESS_FILE, folderOf } from './place.js';

test("a dead session's folder is taken over, but no file of the user's in it is removed", async () => {
  const base = mkdtempSync(path.join(tmpdir(), 'sessions-'));
  onTestFinished(() => rmSync(base, { recursive: true }));
  vi.stubEnv('PANEPROOF_SESSION_DIR', base);
  const folder = folderOf('a');
  mkdirSync(folder, { mode: OWNER_ONLY });
  writeFileSync(path.join(folder, ADDRESS_FILE), '');
  utimesSync(folder, 0, 0);

  const release = await claimName('a', createServer());
  writeFileSync(path.join(folder, 'notes.txt'), 'mine');
  await release();
  utimesSync(folder, 0, 0);

  await expect(claimName('a', createServer())).rejects.toThrow('holds files that no session wrote');
  expect(readdirSync(folder)).toEqual(['notes.txt']);
});
