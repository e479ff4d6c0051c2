import { mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Checkpoints } from './checkpoints.js';
import { USER } from './own-folder.js';
import { storedMemories } from './stored-memory.js';

vi.mock('@paneproof/engine', () => ({ version: () => '0' }));

function newMemory() {
  const base = mkdtempSync(path.join(tmpdir(), 'memories-'));
  onTestFinished(() => rmSync(base, { recursive: true }));
  vi.stubEnv('XDG_RUNTIME_DIR', base);
  return { folder: path.join(base, `paneproof-refs-${USER}`), memory: storedMemories()('agent') };
}

test('old memories are removed, and other old files are not', () => {
  const { folder, memory } = newMemory();
  memory.set('old', 1);
  writeFileSync(path.join(folder, 'notes.txt'), 'mine');
  for (const name of readdirSync(folder)) utimesSync(path.join(folder, name), 0, 0);
  memory.set('new', 2);

  expect([memory.get('old'), memory.get('new')]).toEqual([undefined, 2]);
  expect(readdirSync(folder)).toContain('notes.txt');
});

test('a checkpoint whose state has been removed is no longer listed', () => {
  const { folder, memory } = newMemory();
  const checkpoints = new Checkpoints(memory);
  const put = (name) => checkpoints.put({ name, app: 'app', pid: 1, restore_due: false }, {});
  put('old');
  for (const name of readdirSync(folder)) utimesSync(path.join(folder, name), 0, 0);
  checkpoints.noteChange();
  put('new');

  expect(checkpoints.list().map(({ name }) => name)).toEqual(['new']);
});
