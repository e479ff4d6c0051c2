/** What the tests of the inspector's page share. */
import { mkdir, readFile, symlink } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { CLI, node, PLAYWRIGHT, ROOT, writeFiles } from '../programs.ts';
import { test as base, expect, viewerOn } from '../viewer/pages.ts';
import type { User } from './scenario.ts';
import { type Served, serve } from './server.ts';

export { expect };
export const CORE = { tag: '@core' };

const BIOME = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
const PROJECT = {
  'package.json': '{ "type": "module" }',
  'biome.json': JSON.stringify({
    root: true,
    formatter: { indentStyle: 'space', lineWidth: 120 },
    javascript: { formatter: { quoteStyle: 'single' } },
  }),
};

interface Fixtures {
  /** A user's project, with both runners installed and no config. */
  folder: string;
  /** Runs Node there, and opens the address that it prints. */
  open(args: string[], env?: NodeJS.ProcessEnv): Promise<Served & ReturnType<typeof partsOf>>;
}

export const test = base.extend<Fixtures>({
  actionTimeout: 20_000,
  screenshot: 'only-on-failure',

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  folder: async ({}, use, testInfo) => {
    const folder = await writeFiles(testInfo.outputPath('my projéct'), { 'package.json': PROJECT['package.json'] });
    await mkdir(path.join(folder, 'node_modules'));
    await symlink(ROOT, path.join(folder, 'node_modules', 'paneproof'), 'junction');
    await use(folder);
  },

  open: async ({ page, folder }, use) => {
    const started: Served[] = [];
    await use(async (args, env) => {
      const served = await serve(args, { cwd: folder, env });
      started.push(served);
      await page.goto(served.url);
      return { ...served, ...partsOf(page, served) };
    });
    for (const served of started) await served.stop();
  },
});

export const paneproofArgs = (...args: string[]) => [CLI, ...args];

function partsOf(page: Page, served: Served) {
  const picture = page.locator('.picture');
  /** Where the page shows an element, once its picture is of the windows that the tree has. */
  const pointOf = async (selector: string) => {
    const { x, y } = await served.placeOf(selector);
    let bounds = { x: 0, y: 0, width: 0, height: 0 };
    await expect(async () => {
      const windows = (await served.get('tree')).children
        .filter(({ role }) => role !== 'tooltip')
        .map((each) => each.window?.bounds ?? each.bounds);
      const [left, top] = ['x', 'y'].map((side) => Math.min(...windows.map((each) => each[side])));
      const width = Math.max(...windows.map((each) => each.x + each.width)) - left;
      bounds = { x: left, y: top, width, height: Math.max(...windows.map((each) => each.y + each.height)) - top };
      const shown = await picture.evaluate(({ style }) =>
        ['--width', '--ratio'].map((name) => style.getPropertyValue(name)),
      );
      expect(shown).toEqual([`${width}px`, `${width / bounds.height}`]);
    }).toPass({ intervals: [20, 50, 100], timeout: 20_000 });
    const box = (await picture.boundingBox()) ?? bounds;
    const scale = box.width / bounds.width;
    return [box.x + (x - bounds.x) * scale, box.y + (y - bounds.y) * scale] as const;
  };
  const user: User = {
    click: async (selector, options) => page.mouse.click(...(await pointOf(selector)), options),
    hover: async (selector) => page.mouse.move(...(await pointOf(selector))),
    async drag(from, to) {
      await user.hover(from);
      await page.mouse.down();
      await page.mouse.move(...(await pointOf(to)), { steps: 8 });
      await page.mouse.up();
    },
    type: (text) => page.keyboard.type(text),
    press: (key) => page.keyboard.press(key),
  };
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const { tree, selector, verdict, explanation, currentElement, sourceLine, tab } = viewerOn(page);
  return {
    ...{ user, button, tree, selector, verdict, explanation, currentElement, sourceLine, tab },
    pixels: () => picture.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL()),
    about: page.getByRole('region', { name: 'About the element' }),
    facts: page.getByRole('region', { name: 'Selected element' }),
    recorded: page.getByRole('region', { name: 'Recorded test' }),
    notices: page.getByRole('alert'),
    async assert(kind: string, element: string) {
      const before = (await served.statements()).filter((line) => line.includes('expect(')).length;
      await button(kind).click();
      await user.click(element);
      await expect(page.locator('.statement', { hasText: 'expect(' })).toHaveCount(before + 1);
    },
  };
}

/** Lints a generated file with Biome's own rules, and runs it as it is under the runner that it names. */
export async function expectToPass(folder: string, file: string, { runs = 1, args = [] as string[], env = {} } = {}) {
  const source = await readFile(path.join(folder, file), 'utf8');
  const config = path.dirname(folder);
  await writeFiles(config, { 'biome.json': PROJECT['biome.json'] });
  const linted = await node([BIOME, 'ci', '--error-on-warnings', '--config-path', config, file], { cwd: folder });
  expect(linted.stdout + linted.stderr).toContain('Checked 1 file');
  expect(linted.status, linted.stderr).toBe(0);

  await writeFiles(folder, {
    'playwright.config.ts': "export default { build: { external: ['**/dist/**'] }, respectGitIgnore: false };",
  });
  const runner = source.includes("'paneproof/playwright'") ? PLAYWRIGHT : CLI;
  const command = [runner, 'test', file, `--repeat-each=${runs}`, '--workers=1', ...args];
  const { status, stdout, stderr } = await node(command, { cwd: folder, env });
  expect(stdout + stderr, source).toContain(`${runs} passed`);
  expect(status).toBe(0);
}
