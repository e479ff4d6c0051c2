import { equal, ok } from 'node:assert/strict';
import { mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { type App, type Desktop, openDesktop, readTrace, startTrace } from 'paneproof';
import { type Figure, percentile, time } from './measure.ts';

const SIZE = { width: 1280, height: 720 };
const GRID = {
  command: '/usr/bin/python3',
  args: [fileURLToPath(new URL('../fixtures/gtk3/grid.py', import.meta.url))],
};
/** The grid's controls repeat in fours: a label, a field, a check box and a button. */
const GROUPS = 49;
const MEGABYTE = 1e6;

/** A test's steps, which change another part of the window in each round. */
const STEPS: Record<string, (app: App, round: number) => Promise<void>> = {
  fill: (app, round) => app.locator(`textbox:Field ${4 * (round % GROUPS) + 1}`).fill(`${round}`),
  check: (app, round) => app.locator(`checkbox:Check ${4 * (round % GROUPS) + 2}`).click(),
  click: (app, round) => app.locator(`button:Button ${4 * (round % GROUPS) + 3}`).click(),
  read: (app, round) => app.locator(`text:Clicked ${4 * (round % GROUPS) + 3}`).waitFor(),
};

let rounds = 0;

/** The time that each kind of step took, in each of these many rounds. */
async function play(app: App, count: number): Promise<Record<string, number[]>> {
  const times: Record<string, number[]> = {};
  for (const end = rounds + count; rounds < end; rounds++) {
    for (const [name, step] of Object.entries(STEPS)) {
      const start = performance.now();
      await step(app, rounds);
      times[name] = [...(times[name] ?? []), performance.now() - start];
    }
  }
  return times;
}

async function traced<T>(desktop: Desktop, dir: string, body: () => Promise<T>): Promise<T> {
  await using _trace = await startTrace(desktop, { dir });
  return await body();
}

async function inGrid<T>(body: (desktop: Desktop, app: App, dir: string) => Promise<T>): Promise<T> {
  const dir = await mkdtemp(path.join(tmpdir(), 'paneproof-bench-'));
  await using desktop = await openDesktop({ size: SIZE });
  try {
    return await body(desktop, await desktop.launch(GRID), dir);
  } finally {
    await rm(dir, { recursive: true });
  }
}

/** What tracing adds: each traced step's time, less the median of its kind without a trace. The two take turns. */
export async function* traceFigures(): AsyncGenerator<Figure> {
  const added = await inGrid(async (desktop, app, dir) => {
    await traced(desktop, dir, () => play(app, 5));
    const extra: Record<string, number[]> = {};
    for (let turn = 0; turn < 5; turn++) {
      const plain = await play(app, 10);
      for (const [name, times] of Object.entries(await traced(desktop, dir, () => play(app, 10))))
        extra[name] = [...(extra[name] ?? []), ...times.map((each) => each - percentile(plain[name] ?? [], 0.5))];
    }
    return extra;
  });
  const work = '200 widgets at 1280 × 720: what a trace adds to';
  yield { work: `${work} a step`, limit: 50, samples: Object.values(added).flat() };
  yield { work: `${work} a real click`, samples: [...(added.check ?? []), ...(added.click ?? [])] };
  yield { work: `${work} a \`fill()\``, samples: added.fill ?? [] };
  yield { work: `${work} a read or assertion`, samples: added.read ?? [] };

  await using desktop = await openDesktop();
  const locator = (await desktop.launch({ command: 'gtk3-widget-factory' })).locator('radio:Page 2');
  const dir = await mkdtemp(path.join(tmpdir(), 'paneproof-bench-'));
  const plain = percentile(await time(50, () => locator.waitFor()), 0.5);
  const samples = await traced(desktop, dir, () => time(50, () => locator.waitFor()));
  await rm(dir, { recursive: true });
  yield { work: 'gtk3-widget-factory: what a trace adds to a read', samples: samples.map((each) => each - plain) };
}

/** Prints the size of a trace of 100 steps, and with `long` the memory in use while one of 5,000 is recorded. */
export async function printTraceSizes({ long }: { long: boolean }): Promise<void> {
  const perRound = Object.keys(STEPS).length;
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  await inGrid(async (desktop, app, dir) => {
    await traced(desktop, dir, () => play(app, 100 / perRound));
    console.log(`\nA trace of ${await describeTrace(dir, 100)} (target: under 5 MB)`);
    if (!long) return;
    await traced(desktop, dir, async () => {
      for (let steps = 1000; steps <= 5000; steps += 1000) {
        await play(app, 1000 / perRound);
        collect();
        const { heapUsed, rss } = process.memoryUsage();
        console.log(
          `After ${steps} steps: heap ${(heapUsed / MEGABYTE).toFixed(1)} MB, resident ${(rss / MEGABYTE).toFixed(0)} MB`,
        );
      }
    });
    console.log(`A trace of ${await describeTrace(dir, 5000)}`);
  });
}

async function describeTrace(dir: string, steps: number): Promise<string> {
  const counts = { step: 0, moment: 0 };
  for await (const event of readTrace(dir)) {
    if (event.type === 'step' || event.type === 'moment') counts[event.type]++;
    if (event.type === 'moment') ok(event.image && event.tree, event.missing);
  }
  equal(counts.step, steps);
  const files = await Promise.all((await readdir(dir, { recursive: true })).map((name) => stat(path.join(dir, name))));
  const size = files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
  return `${steps} steps has ${counts.moment} pictures and trees, and takes ${(size / MEGABYTE).toFixed(2)} MB`;
}
