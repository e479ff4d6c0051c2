/** What the tools are compared on, a function for each app. */
import { deepEqual, equal, ok } from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import type { Control, Kind } from './contender.ts';
import { cpuTime, peakMemory, TOOLS } from './processes.ts';
import { type Ceiling, median, printRow } from './report.ts';
import { asking, type Contest, type Results, Stage, workbench } from './stage.ts';

const ROUNDS = 5;
/** For short work, which one busy moment of the machine would decide. */
const SHORT_ROUNDS = 15;
/** There a peer takes half a minute. */
const LARGE_ROUNDS = 3;
const LARGE_TIMEOUT = 180_000;
const WITHOUT_COLLECTION = TOOLS.filter((name) => name !== 'Collection');
/** Within one and a half times the quickest peer's time. */
const CLOSE_BEHIND = { required: 1 / 1.5, goal: 1 };
const IDLE = 10_000;

const is = (wanted: unknown) => (answer: unknown) => equal(answer, wanted);
const sorted = (controls: unknown): string[] =>
  (controls as Control[]).map(({ name, enabled, checked, size }) => `${name} ${enabled} ${checked} ${size}`).sort();
const sameControls: Contest['check'] = (answer, ours) => deepEqual(sorted(answer), sorted(ours));

/** The peers also list what is hidden, and keep a toolkit's noise in names; so each of ours is known by its size and check. */
const holdsOurControls: Contest['check'] = (answer, ours) => {
  const keys = (controls: unknown): string[] =>
    (controls as Control[]).flatMap(({ size, checked }) => (size ? `${size} ${checked}` : []));
  const theirs = keys(answer);
  ok(keys(ours).length >= 10);
  for (const key of keys(ours)) ok(theirs.includes(key) && theirs.splice(theirs.indexOf(key), 1), `none is ${key}`);
};

const ourTime = ({ paneproof }: Results): number =>
  typeof paneproof === 'object' ? median(paneproof.times) : Number.NaN;

/** Our time for the tree, and our process's memory, by the number of widgets. */
const costs = new Map<number, { time: number; memory: number }>();

async function compareTrees(
  stage: Stage,
  widgets: number,
  contest: Pick<Contest, 'rounds' | 'only'>,
): Promise<Results> {
  const results = await stage.compete({ ...contest, run: asking('tree'), check: sameControls });
  costs.set(widgets, { time: ourTime(results), memory: peakMemory((await stage.tool('paneproof')).pid) });
  printRow(`Tree, ${widgets.toLocaleString('en')} widgets`, results, { required: 8, goal: 20 });
  return results;
}

async function treeWithEveryField(stage: Stage, title: string, peers: Results): Promise<void> {
  const contest = { rounds: ROUNDS, run: asking('wholeTree'), check: sameControls };
  const ours = await stage.compete({ ...contest, only: ['paneproof'] });
  printRow(`${title}, with all other fields too`, { ...peers, ...ours }, {});
}

export async function medium(): Promise<Ceiling[]> {
  await using stage = await Stage.open(workbench(2000));
  const compete = (run: Contest['run'], answer: unknown, rounds = SHORT_ROUNDS) =>
    stage.compete({ rounds, run, check: is(answer) });
  await treeWithEveryField(stage, 'Tree, 2,000 widgets', await compareTrees(stage, 2000, { rounds: ROUNDS }));

  const lookups = await compete(asking('findAll', 'button', 'Button 1999'), 1, ROUNDS);
  printRow('All matches, 2,000 widgets', lookups, { against: ['xa11y'], required: 25, goal: 100 }, { required: 1 });
  printRow('First match, an early one', await compete(asking('findFirst', 'button', 'Save'), true), CLOSE_BEHIND);

  // The text counts the clicks, so one that is lost or doubled ends the benchmark.
  let clicks = 0;
  const clicking = await compete((tool) => tool.ask('clickAndSee', 'Save', `Save ${++clicks}`), true);
  printRow('Invoke it, and see the result', clicking, CLOSE_BEHIND);

  const waits = await stage.compete({
    rounds: SHORT_ROUNDS,
    check: is(true),
    async run(tool) {
      const waiting = tool.ask('waitFor', 'button', 'Newcomer');
      // At any point of a tool's polling.
      await delay(500 * (1 + Math.random()));
      const appeared = await stage.toggleNewcomer();
      const reply = await waiting;
      await stage.toggleNewcomer();
      return { ...reply, milliseconds: reply.endedAt - appeared };
    },
  });
  for (const runs of Object.values(waits)) if (runs !== 'hung') runs.appCpu = [];
  printRow('A widget appears, until the wait returns', waits, { required: 2, goal: 10 });
  return [];
}

export async function large(): Promise<Ceiling[]> {
  await using stage = await Stage.open(workbench(20_000), LARGE_TIMEOUT);
  await compareTrees(stage, 20_000, { rounds: LARGE_ROUNDS });
  const [few, many] = [costs.get(2000), costs.get(20_000)];
  if (!few || !many) return [];
  const growth = { unit: '×', required: 15, goal: 10 };
  return [
    { work: 'From 2,000 to 20,000 widgets: the time for the tree', value: many.time / few.time, ...growth },
    { work: 'From 2,000 to 20,000 widgets: our memory', value: many.memory / few.memory, ...growth },
    { work: 'The most memory that our process held, at 20,000', value: many.memory, unit: ' MB', required: 300 },
  ];
}

export async function idle(): Promise<Ceiling[]> {
  await using stage = await Stage.open(workbench(200));
  const tool = await stage.tool('paneproof');
  const shares: number[][] = [];
  for (let round = 0; round < LARGE_ROUNDS; round++) {
    const pids = [tool.pid, stage.pid];
    const before = pids.map(cpuTime);
    const waiting = tool.ask('waitFor', 'button', 'Newcomer');
    await delay(IDLE);
    shares.push(pids.map((pid, at) => (100 * (cpuTime(pid) - (before[at] ?? 0))) / IDLE));
    await stage.toggleNewcomer();
    await waiting;
    await stage.toggleNewcomer();
  }
  return ['our CPU', "the app's CPU"].map((whose, at) => ({
    work: `An idle wait of 10 s, 200 widgets: ${whose}`,
    value: median(shares.map((round) => round[at] ?? Number.NaN)),
    unit: '%',
    required: 5,
    goal: 1,
  }));
}

function realApp(
  command: string,
  {
    only = TOOLS,
    rounds = SHORT_ROUNDS,
    unique,
  }: Partial<Pick<Contest, 'only' | 'rounds'>> & { unique?: [Kind, string] },
) {
  return async (): Promise<Ceiling[]> => {
    await using stage = await Stage.open([command]);
    const trees = await stage.compete({ rounds, only, run: asking('tree'), check: holdsOurControls });
    printRow(`Tree, ${command}`, trees, { required: 4, goal: 10 });
    await treeWithEveryField(stage, `Tree, ${command}`, trees);
    if (!unique) return [];
    const lookups = await stage.compete({ rounds, only, run: asking('findAll', ...unique), check: is(1) });
    printRow(`All matches, ${command}`, lookups, { against: ['xa11y'], required: 5, goal: 20 });
    return [];
  };
}

export const gtk3Factory = realApp('gtk3-widget-factory', {});
export const featherpad = realApp('featherpad', { only: WITHOUT_COLLECTION, unique: ['button', 'Jump to'] });
export const gtk4Factory = realApp('gtk4-widget-factory', {
  rounds: ROUNDS,
  only: WITHOUT_COLLECTION,
  unique: ['link', 'link button'],
});
