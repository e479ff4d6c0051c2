import { mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { USER } from './own-folder.js';
import { storedMemories } from './stored-memory.js';

vi.mock('./version.js', () => ({ version: () => '0' }));

test('old memories are removed, and other old files are not', () => {
  const base = mkdtempSync(path.join(tmpdir(), 'memories-'));
  onTestFinished(() => rmSync(base, { recursive: true }));
  vi.stubEnv('XDG_RUNTIME_DIR', base);
  const folder = path.join(base, `paneproof-refs-${USER}`);
  const memory = storedMemories()('agent');
  memory.set('old', 1);
  writeFileSync(path.join(folder, 'notes.txt'), 'mine');
  for (const name of readdirSync(folder)) utimesSync(path.join(folder, name), 0, 0);
  memory.set('new', 2);

  expect([memory.get('old'), memory.get('new')]).toEqual([undefined, 2]);
  expect(readdirSync(folder)).toContain('notes.txt');
});
