import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { draftFor, removeOwn } from './own-files.js';

function folders() {
  const base = mkdtempSync(path.join(tmpdir(), 'own-files-'));
  onTestFinished(() => rmSync(base, { recursive: true }));
  const [root, outside] = [path.join(base, 'root'), path.join(base, 'outside')];
  for (const folder of [path.join(root, 'sub'), outside]) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, 'mine'), '');
  }
  return { root, outside };
}

test('no name leads out of the root, or to the root itself', () => {
  const { root, outside } = folders();
  symlinkSync(outside, path.join(root, 'link'), 'junction');
  for (const name of ['', '.', '..', '../outside', 'sub/..', outside, 'link/', 'link/mine', 'link'])
    removeOwn(root, name, () => true);

  expect([readdirSync(root), readdirSync(outside)]).toEqual([['sub'], ['mine']]);
});

test("a folder of ours stays for another's file, and a draft goes", () => {
  const { root } = folders();
  for (const file of [path.join(root, 'sub/ours'), draftFor(path.join(root, 'sub/ours'))]) writeFileSync(file, '');
  removeOwn(root, 'sub', ({ name }) => ['sub', 'sub/ours'].includes(name));

  expect(readdirSync(path.join(root, 'sub'))).toEqual(['mine']);
});
