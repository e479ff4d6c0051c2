/** What the tests of both pages share. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect as baseExpect, type Page } from '@playwright/test';
import { CLI, cleanEnv, ROOT } from '../programs.ts';

/** On a busy machine, Chromium alone takes seconds to start a page. Speed is the benchmark's to show. */
export const expect = baseExpect.configure({ timeout: 20_000 });

export const SAMPLE = path.join(ROOT, 'tests', 'samples', 'trace-v1');
export const MARKUP = '</script><!--<img src=x onerror=alert(1)>';

export const test = base.extend<{ serve: (...args: string[]) => Promise<string> }>({
  viewport: { width: 1440, height: 900 },

  /** No page may throw, open a dialog or run against its own policy. */
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', (dialog) => faults.push(`dialog: ${dialog.message()}`));
    page.on(
      'console',
      (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },

  /** Starts a command of ours on a machine without a display, and resolves to the address that it prints. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  serve: async ({}, use) => {
    const stops: (() => Promise<unknown>)[] = [];
    await use(async (...args) => {
      const env = cleanEnv({ DISPLAY: undefined, WAYLAND_DISPLAY: undefined });
      const child = spawn(process.execPath, [CLI, ...args], { env, stdio: ['ignore', 'pipe', 'inherit'] });
      const closed = once(child, 'close');
      stops.push(() => (child.kill('SIGINT') ? closed : Promise.resolve('it had ended')));
      const [printed] = await Promise.race([once(child.stdout, 'data'), closed]);
      expect(`${printed}`).toMatch(/^The (trace|report) is at http:\/\/127\.0\.0\.1:\d+\/\n/);
      return /http\S+/.exec(`${printed}`)?.[0] as string;
    });
    for (const stop of stops) expect(await stop(), 'after Ctrl+C').toEqual([0, null]);
  },
});

export async function copyOfSample(...folders: string[]) {
  const copy = test.info().outputPath(...folders);
  await cp(SAMPLE, copy, { recursive: true });
  return copy;
}

export async function expectAccessible(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    // The pages have no frames, and this mode spares a second tab.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(found, colorScheme).toEqual([]);
  }
}

/** The parts of the trace viewer. */
export function viewerOn(page: Page) {
  const steps = page.getByRole('listbox', { name: 'Steps' });
  const tree = page.getByRole('tree');
  const picture = page.getByRole('region', { name: 'Picture' }).getByRole('img');
  return {
    steps,
    step: (name: string | RegExp) => steps.getByRole('option', { name }),
    currentStep: steps.getByRole('option', { selected: true }),
    tree,
    currentElement: tree.getByRole('treeitem', { selected: true }),
    picture,
    selector: page.getByRole('textbox', { name: 'Selector' }),
    verdict: page.getByRole('status'),
    explanation: page.getByRole('region', { name: 'What the selector finds' }),
    tab: (name: string) => page.getByRole('tab', { name }),
    panel: page.getByRole('tabpanel'),
    sourceLine: page.getByRole('region', { name: 'Source' }).locator('[aria-current=true]'),
    view: (name: string) => page.getByRole('button', { name, exact: true }),
    pixels: () => picture.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL()),
  };
}
