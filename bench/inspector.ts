/** How soon the inspector's page shows a change in the app, and how it answers the user meanwhile. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { type Browser, chromium, type Page } from '@playwright/test';
import { openDesktop } from 'paneproof';
import { findBrowser } from '../scripts/browser.mjs';
import type { Figure } from './measure.ts';

const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const WORKBENCH = fileURLToPath(new URL('../fixtures/gtk3/workbench.py', import.meta.url));
const SIZES = [200, 2000, 20_000];
const ROUNDS = 15;
const CHANGE_LIMIT = 300;
/** An answer within this time feels immediate. */
const ANSWER_LIMIT = 100;
/** So that changes come at no fixed point of the server's polling. */
const LONGEST_PAUSE = 500;
const LAUNCH_TIMEOUT = 120_000;

/** Resolves to the clock's time in the first frame in which the expression's value differs from now. */
async function nextChange(page: Page, expression: string): Promise<() => Promise<number>> {
  const handle = await page.evaluateHandle(`(() => {
    const before = ${expression};
    const changed = (async () => {
      while ((${expression}) === before) await new Promise(requestAnimationFrame);
      return Date.now();
    })();
    return { changed };
  })()`);
  return () => handle.evaluate((watch) => (watch as { changed: Promise<number> }).changed);
}

/** Of the strip that holds the status text. */
const PIXELS = `(() => {
  const canvas = document.querySelector('.picture canvas');
  return canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height / 5).data.reduce((a, b) => a + b);
})()`;
const textOf = (selector: string): string => `document.querySelector('${selector}')?.textContent`;

/** From the browser's event to the frame after its handlers, as the browser itself times it. */
async function answerTimes(page: Page, type: string, act: (round: number) => Promise<unknown>): Promise<number[]> {
  const samples: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const handle = await page.evaluateHandle(`({ took: new Promise((resolve) => addEventListener('${type}', (event) =>
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - event.timeStamp))), { once: true })) })`);
    await act(round);
    samples.push(await handle.evaluate((watch) => (watch as { took: Promise<number> }).took));
  }
  return samples;
}

async function* figuresOn(browser: Browser, widgets: number): AsyncGenerator<Figure> {
  await using desktop = await openDesktop({ timeout: LAUNCH_TIMEOUT });
  const app = await desktop.launch({
    command: '/usr/bin/python3',
    args: [WORKBENCH, `${widgets}`],
    timeout: LAUNCH_TIMEOUT,
  });
  const tools = await Promise.all(['Open', 'Save'].map((name) => app.locator(`button:${name}`).first().boundingBox()));
  const server = spawn(process.execPath, [CLI, 'inspect', '--no-open', '--app', `${app.pid}`], {
    env: { ...process.env, ...desktop.env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  try {
    await page.goto(/http\S+/.exec(`${(await once(server.stdout, 'data'))[0]}`)?.[0] ?? '');
    await page.getByRole('treeitem').first().waitFor({ timeout: LAUNCH_TIMEOUT });
    const count = /[\d,]+(?= elements)/.exec((await page.locator('.masthead-facts').textContent()) ?? '')?.[0];
    const work = (what: string): string => `${count} elements: ${what}`;

    const letSettle = (): Promise<void> => delay(LONGEST_PAUSE + Math.random() * LONGEST_PAUSE + widgets / 5);
    const [pictures, trees]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const { x = 0, y = 0 } = tools[round % tools.length] ?? {};
      await desktop.mouse.move(x + 5, y + 5);
      await desktop.mouse.down();
      // The pointer has changed the picture too, and the page is given time to show that first.
      await letSettle();
      const changes = [await nextChange(page, PIXELS), await nextChange(page, textOf('.element-tree'))];
      const start = Date.now();
      await desktop.mouse.up();
      const [picture = 0, tree = 0] = await Promise.all(changes.map((change) => change()));
      pictures.push(picture - start);
      trees.push(tree - start);
    }
    yield { work: work('a text that a click changes shows in the picture'), samples: pictures, limit: CHANGE_LIMIT };
    yield { work: work('it shows in the tree'), samples: trees, limit: CHANGE_LIMIT };

    const additions: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      await letSettle();
      const change = await nextChange(page, textOf('.masthead-facts'));
      const start = Date.now();
      process.kill(app.pid, 'SIGUSR1');
      additions.push((await change()) - start);
    }
    const limit = widgets === SIZES[0] ? CHANGE_LIMIT : undefined;
    yield { work: work('a widget that comes or goes shows in the tree'), samples: additions, limit };
    if (widgets !== SIZES.at(-1)) return;

    // Meanwhile the app keeps changing, so that the page keeps getting new trees.
    const changing = setInterval(() => process.kill(app.pid, 'SIGUSR1'), 2 * LONGEST_PAUSE);
    try {
      const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator('.picture').boundingBox()) ?? {};
      const pause = (): Promise<void> => delay(Math.random() * LONGEST_PAUSE);
      const point = (round: number): [number, number] => [x + (width * (round + 1)) / (ROUNDS + 2), y + height / 2];
      // Each key leaves a valid selector. One that is not is refused in a third of the time, and would skew the median.
      const keys = [...'Option 1234', ...Array<string>(ROUNDS).fill('Backspace')];
      const acts: [string, string, (round: number) => Promise<unknown>][] = [
        ['pointing at an element shows its selector', 'mousemove', (round) => page.mouse.move(...point(round))],
        ['a click on one selects it in the tree', 'click', (round) => page.mouse.click(...point(round))],
        ['a key in the selector box shows the matches', 'input', (round) => page.keyboard.press(keys[round] ?? '')],
        ['a turn of the wheel scrolls the tree', 'wheel', () => page.mouse.wheel(0, 3000)],
      ];
      for (const [what, type, act] of acts) {
        if (type === 'input') await page.getByRole('textbox', { name: 'Selector' }).fill('checkbox:');
        if (type === 'wheel') await page.getByRole('tree').hover();
        const samples = await answerTimes(page, type, (round) => pause().then(() => act(round)));
        yield { work: work(what), samples, limit: ANSWER_LIMIT };
      }
    } finally {
      clearInterval(changing);
    }
  } finally {
    await page.close();
    server.kill('SIGINT');
    await once(server, 'close');
  }
}

export async function* inspectorFigures(): AsyncGenerator<Figure> {
  await using browser = await chromium.launch({ executablePath: findBrowser() });
  for (const widgets of SIZES) yield* figuresOn(browser, widgets);
}
