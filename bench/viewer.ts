import { equal } from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type BrowserContext, chromium, type Page } from '@playwright/test';
import { readTrace } from 'paneproof';
import { findBrowser } from '../scripts/browser.mjs';
import { type Figure, time } from './measure.ts';

const STEPS = 5000;
const ROUNDS = 5;
const LIMIT = 2000;
const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const SAMPLE = fileURLToPath(new URL('../tests/samples/trace-v1', import.meta.url));

/**
 * Repeats the steps of the sample trace, since recording this many takes ten minutes. Each repeat has trees and pictures
 * of its own, as a long run would, but shares the picture at the bottom. The test's errors come once, at the end.
 */
async function writeLongTrace(dir: string): Promise<void> {
  const all = [];
  for await (const event of readTrace(SAMPLE)) all.push(event);
  const [header, ...events] = all;
  const perRepeat = events.filter(({ type }) => type === 'step').length;
  const duration = Math.max(...events.map((event) => ('time' in event ? event.time : 0)));
  const bottom = events.find((event) => event.type === 'moment')?.image?.[0]?.resource;
  const repeats = Math.ceil(STEPS / perRepeat);
  await mkdir(path.join(dir, 'resources'), { recursive: true });

  const lines = [JSON.stringify(header)];
  for (let repeat = 0; repeat < repeats; repeat++) {
    const copies = new Map<string, string>();
    const shift = (key: string, value: unknown): unknown => {
      if (key === 'time') return Number(value) + repeat * duration;
      if (key === 'step' || key === 'before') return Number(value) + repeat * perRepeat;
      if (key === 'after') return (value as number[]).map((step) => step + repeat * perRepeat);
      if (key !== 'resource' && key !== 'tree') return value;
      const hash = createHash('md5')
        .update(`${value} ${value === bottom ? 0 : repeat}`)
        .digest('hex');
      copies.set(`${value}`, `${value}`.replace(/^\w+/, hash));
      return copies.get(`${value}`);
    };
    for (const event of events)
      if (repeat === repeats - 1 || !['error', 'end'].includes(event.type)) lines.push(JSON.stringify(event, shift));
    for (const [name, copy] of copies)
      await writeFile(path.join(dir, 'resources', copy), await readFile(path.join(SAMPLE, 'resources', name)));
  }
  await writeFile(path.join(dir, 'trace.jsonl'), `${lines.join('\n')}\n`);
}

/** Until the failing step's picture and tree are there. */
async function open(page: Page, url: string): Promise<void> {
  await page.goto(url, { waitUntil: 'commit' });
  // Unlike a locator, this looks in every frame that is drawn, and does not back off.
  await page.evaluate(`(async () => {
    while (!document.querySelector('.comparison img') || !document.querySelector('.element-tree .matched'))
      await new Promise(requestAnimationFrame);
  })()`);
}

/** Each round gets a new tab, which is made outside the timing. */
async function timeInTab(window: BrowserContext, work: (page: Page) => Promise<() => unknown>): Promise<number[]> {
  let page = await window.newPage();
  const samples = await time(
    ROUNDS,
    () => work(page),
    async (stop) => {
      await stop();
      await page.close();
      page = await window.newPage();
    },
  );
  await page.close();
  return samples;
}

export async function* viewerFigures(): AsyncGenerator<Figure> {
  const dir = await mkdtemp(path.join(tmpdir(), 'paneproof-bench-'));
  const [trace, file] = [path.join(dir, 'trace'), path.join(dir, 'trace.html')];
  const showTrace = (...args: string[]) =>
    spawn(process.execPath, [CLI, 'show-trace', trace, ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  const work = `A trace of ${STEPS.toLocaleString('en')} steps`;
  await using browser = await chromium.launch({ executablePath: findBrowser() });
  const window = await browser.newContext();
  // This tab keeps the window open. A new window would still be starting up during the timing.
  await window.newPage();
  try {
    await writeLongTrace(trace);
    yield {
      work: `${work}: from starting \`show-trace\` until Chromium shows the failing step`,
      limit: LIMIT,
      samples: await timeInTab(window, async (page) => {
        const server = showTrace('--no-open');
        const [printed] = await once(server.stdout, 'data');
        await open(page, /http\S+/.exec(`${printed}`)?.[0] ?? '');
        return () => server.kill();
      }),
    };
    const write = async (): Promise<void> => equal((await once(showTrace('--out', file), 'close'))[0], 0);
    yield { work: `${work}: \`show-trace --out\` writes it as one file`, samples: await time(ROUNDS, write) };
    yield {
      work: `${work}: that file opens on the failing step`,
      limit: LIMIT,
      samples: await timeInTab(window, async (page) => {
        await open(page, pathToFileURL(file).href);
        return () => {};
      }),
    };
  } finally {
    await rm(dir, { recursive: true });
  }
}
