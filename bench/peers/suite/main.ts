/** The same suite under each tool with its default settings, from the command to its exit. */
import { equal } from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { here, PYTHON, typescript } from '../processes.ts';
import { type Ceiling, printRow } from '../report.ts';
import type { Runs } from '../stage.ts';
import { SCENARIOS, STARTING, TESTS_AN_APP } from './scenarios.ts';

const CLI = here('../../dist/cli/main.js');
const ROUNDS = 3;

/** The peers have no desktop of their own, and get one of ours. */
const COMMANDS = {
  paneproof: ['test', `--output=${here('../../test-results/bench')}`],
  xa11y: ['desktop', '--', ...typescript('suite/xa11y.ts')],
  dogtail: ['desktop', '--', PYTHON, here('suite/with_dogtail.py'), JSON.stringify(SCENARIOS)],
};

const WHOLE = 'whole';

/** The milliseconds for the whole command, and for each app's tests. */
async function timeSuite(args: string[]): Promise<Map<string, number>> {
  const start = performance.now();
  const child = spawn(process.execPath, [CLI, ...args], { cwd: here('suite') });
  const [errors, closed] = [child.stderr.toArray(), once(child, 'close')];
  const starts: [string, number][] = [];
  const lines: string[] = [];
  for await (const line of createInterface({ input: child.stdout })) {
    lines.push(line);
    if (line.startsWith(STARTING)) starts.push([line.slice(STARTING.length), performance.now()]);
  }
  equal((await closed)[0], 0, [...lines, ...(await errors)].join('\n'));
  const end = performance.now();
  const parts = starts.map(([command, time], at): [string, number] => [command, (starts[at + 1]?.[1] ?? end) - time]);
  return new Map([[WHOLE, end - start], ...parts]);
}

export async function suite(): Promise<Ceiling[]> {
  const rows = new Map<string, Record<string, Runs>>();
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, args] of Object.entries(COMMANDS)) {
      // Its time is mostly sleeps, so one run tells it.
      if (name === 'dogtail' && round > 0) continue;
      for (const [part, time] of await timeSuite(args)) {
        const results = rows.get(part) ?? {};
        rows.set(part, { ...results, [name]: { times: [...(results[name]?.times ?? []), time], appCpu: [] } });
      }
    }
  }
  const count = Object.values(SCENARIOS).flat().length;
  for (const [part, results] of rows) {
    if (part === WHOLE) printRow(`${count} tests on real apps, with launches`, results, { required: 2, goal: 10 });
    else printRow(`… the ${TESTS_AN_APP} of ${part}`, results, {});
  }
  return [];
}
