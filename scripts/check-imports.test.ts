import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

function check(workspace: string, code: string, folder = '') {
  const root = mkdtempSync(path.join(tmpdir(), 'imports-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(path.join(root, 'packages', workspace, 'src', folder), { recursive: true });
  writeFileSync(path.join(root, 'package.json'), '{ "dependencies": { "pngjs": "*" } }');
  writeFileSync(path.join(root, 'packages', workspace, 'src', folder, 'index.ts'), code);
  return spawnSync(process.execPath, [path.join(import.meta.dirname, 'check-imports.mjs'), root], { encoding: 'utf8' });
}

test('passes what the layers allow', () => {
  expect(check('vision', "import '@paneproof/model';\nimport { PNG } from 'pngjs';\nimport 'node:fs';").status).toBe(0);
});

test.each([
  ['engine', "await import('@paneproof/driver-atspi');", 'is not allowed in engine'],
  ['model', "import type { X } from 'node:fs';", 'must run in a browser'],
  ['cli', "export * from '../../driver-atspi/src/index.js';", 'reaches out of its workspace'],
  ['testkit', "import { test } from '@playwright/test';", 'is no dependency'],
  ['newcomer', '', 'add it to the table'],
])('fails in %s on: %s', (workspace, code, problem) => {
  expect(check(workspace, code)).toMatchObject({ status: 1, stderr: expect.stringContaining(problem) });
});

test('fails on an import that the folder does not list', () => {
  const importInProtocol = (from: string) => check('driver-atspi', `import type { X } from '${from}';`, 'atspi');

  expect(importInProtocol('../dbus/connection.js').status).toBe(0);
  expect(importInProtocol('../toolkits/qt.js').stderr).toContain('is not allowed in the folder atspi');
});

test.each(["import { setTimeout as delay } from 'node:timers/promises';", 'setInterval(poll, 10);'])(
  'fails on a timer in a driver, and not in the engine: %s',
  (code) => {
    expect(check('driver-uia', code)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('may not use a timer'),
    });
    expect(check('engine', code).status).toBe(0);
  },
);
