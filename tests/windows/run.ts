/**
 * Runs the Windows driver's tests on Linux, under Wine: `tsx tests/windows/run.ts [PART | PLAN] [PLAYWRIGHT OPTIONS]`.
 * parts.ts has the parts, and docs/windows.md says what each proves.
 */
import { setUpWine } from '../../scripts/wine/index.js';
import { PARTS, type Part } from './parts.ts';

type Step = [part: Part, ...options: string[]];

const CORE = '--grep=@core';
const NOT_LONG = '--grep-invert=@long';

/** A plan's lanes run side by side, each on a screen of its own, and take about as long as each other. */
const PLANS: Record<string, Step[][]> = {
  win32: [
    [['bindings'], ['conformance'], ['scaled']],
    [['stock'], ['mock']],
  ],
  /** What `npm test` has time for. */
  core: [[['bindings'], ['conformance', CORE], ['stock', CORE]], [['mock', NOT_LONG]]],
  dotnet: [
    [['wpf-10', CORE], ['wpf']],
    [['winforms-legacy', CORE], ['powershell'], ['winforms-10', CORE], ['winforms']],
  ],
  /** What CI adds: each toolkit on one of the two runtimes. */
  'dotnet-core': [
    [['wpf-10', CORE]],
    [
      ['winforms', CORE],
      ['powershell', CORE],
    ],
  ],
};

async function main(args: string[]): Promise<boolean> {
  if (process.platform === 'win32') {
    console.log('The tests under Wine are for Linux. Here the conformance suite has run on Windows itself.');
    return true;
  }
  const setup = await setUpWine();
  if (!setup.available) {
    const line = '!'.repeat(80);
    console.error(`${line}\nSKIPPED: ALL TESTS OF THE WINDOWS DRIVER.\n${setup.reason}\n${line}`);
    return !process.env.CI;
  }
  const [first = '', ...rest] = args;
  const chosen: Step[][] | undefined = Object.hasOwn(PARTS, first) ? [[[first as Part]]] : PLANS[first];
  const options = chosen ? rest : args;
  const failed: string[] = [];
  // A part ends itself at a signal, and the next must not start.
  let isInterrupted = false;
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => (isInterrupted = true));
  const runLane = async (lane: Step[]): Promise<void> => {
    for (const [part, ...own] of lane)
      if (isInterrupted || !(await PARTS[part](setup.wine, [...own, ...options]))) failed.push(part);
  };
  await Promise.all((chosen ?? PLANS.win32).map(runLane));
  if (failed.length > 0) console.error(`The Windows driver's tests failed in: ${failed.join(', ')}`);
  return failed.length === 0;
}

process.exitCode = (await main(process.argv.slice(2))) ? 0 : 1;
