// Makes docs/images/trace-viewer.png from a test that fails on Mousepad. It needs the build, and `npm test`'s set-up.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { findBrowser } from './browser.mjs';
import { root } from './run.mjs';

const FILES = {
  'package.json': '{ "type": "module" }',
  'paneproof.config.ts': `export default {
  use: { actionTimeout: 3000, desktopOptions: { size: { width: 900, height: 560 } } },
};`,
  'notes.spec.ts': `import { expect, test } from 'paneproof/test';

test.use({ appOptions: { command: 'mousepad' } });

test('saves a note', async ({ app }) => {
  await app.locator('textbox').fill('Eggs, milk');
  await expect(app.window()).toHaveTitle(/^\\*/);
  await app.selectMenu(['File', 'Save As']);
  const dialog = app.locator('dialog:Save As');
  await dialog.locator('textbox:Name').fill('list.txt');
  await dialog.locator('button:Sve').click();
  await expect(app.window()).toHaveTitle(/list/);
});
`,
};

// The picture shows this name. A folder that has it already stops the script.
const cwd = path.join(tmpdir(), 'notes');
mkdirSync(cwd);
const cli = path.join(root, 'dist', 'cli', 'main.js');
const browser = await chromium.launch({ executablePath: findBrowser() });
try {
  mkdirSync(path.join(cwd, 'node_modules'));
  symlinkSync(root, path.join(cwd, 'node_modules', 'paneproof'));
  for (const [name, text] of Object.entries(FILES)) writeFileSync(path.join(cwd, name), text);
  spawnSync(process.execPath, [cli, 'test'], { cwd, stdio: 'inherit' });
  execFileSync(process.execPath, [cli, 'show-trace', '--out', 'trace.html'], { cwd });

  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(pathToFileURL(path.join(cwd, 'trace.html')).href);
  await page.getByText('Nearest: button:Save').waitFor();
  await page.locator('.thumbnail:empty').first().waitFor({ state: 'detached' });
  await page.screenshot({ path: path.join(root, 'docs', 'images', 'trace-viewer.png') });
} finally {
  await browser.close();
  rmSync(cwd, { recursive: true });
}
