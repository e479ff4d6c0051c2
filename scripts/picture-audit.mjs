// Makes docs/images/audit-report.png from an audit of FeatherPad. It needs the build, and `npm test`'s set-up.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { audit, openDesktop } from 'paneproof';
import { findBrowser } from './browser.mjs';
import { root } from './run.mjs';

const folder = mkdtempSync(path.join(tmpdir(), 'paneproof-picture-'));
const out = path.join(folder, 'report.html');
const [desktop, browser] = await Promise.all([openDesktop(), chromium.launch({ executablePath: findBrowser() })]);
try {
  const app = await desktop.launch({ command: 'featherpad' });
  // Started by root, it warns of that for some seconds.
  await app.getByText('Root Instance').waitFor({ state: 'hidden', timeout: 20_000 });
  await audit(app, { out });
  const page = await browser.newPage({ viewport: { width: 1240, height: 680 } });
  await page.goto(pathToFileURL(out).href);
  await page.screenshot({ path: path.join(root, 'docs', 'images', 'audit-report.png') });
} finally {
  await Promise.all([desktop.close(), browser.close()]);
  rmSync(folder, { recursive: true });
}
