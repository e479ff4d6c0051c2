/** `npm run soak`: see docs/soak.md. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { cleanEnv, PLAYWRIGHT, ROOT } from '../programs.ts';
import { startBurners } from './burners.ts';
import { type Census, leftovers } from './census.ts';
import { figuresOf, rounded } from './figures.ts';
import { journal, SETTINGS_VARIABLE, type Settings } from './settings.ts';

const LOAD_INTERVAL = 5000;

function count(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

const { busy, ...options } = new Command('npm run soak --')
  .option('--runs <n>', 'test runs', count, 1000)
  .option('--seed <n>', 'decides their order and the kills', count, 1)
  .option('--busy <n>', 'processes that keep a core busy', count, availableParallelism())
  .option('--forms <regex>', 'only these toolkits', '')
  .option('--grep <regex>', 'only these scenarios', '')
  .option('--kill-every <n>', 'one run in this many has a kill; none with 0', count, 5)
  .option('--output <folder>', 'where its folder "soak" is made anew', 'test-results')
  .parse()
  .opts<Omit<Settings, 'temporary'> & { busy: number }>();
const temporary = await mkdtemp(path.join(tmpdir(), 'soak-'));
const settings: Settings = { ...options, temporary, output: path.resolve(options.output, 'soak') };

await rm(settings.output, { recursive: true, force: true });
await mkdir(settings.output, { recursive: true });

const start = { time: performance.now(), cores: coreTimes() };
const loads = loadavg().slice(0, 1);
const sampling = setInterval(() => loads.push(...loadavg().slice(0, 1)), LOAD_INTERVAL);
const stopBurners = startBurners(busy);
const runner = spawn(process.execPath, [PLAYWRIGHT, 'test', '--config=tests/soak/playwright.config.ts'], {
  cwd: ROOT,
  stdio: ['pipe', 'inherit', 'inherit'],
  // A signal to the whole group would end it before its workers have cleared up.
  detached: true,
  env: cleanEnv({
    [SETTINGS_VARIABLE]: JSON.stringify(settings),
    TMPDIR: temporary,
    // Playwright's own cache is meant to stay, and is no leftover of paneproof's.
    PWTEST_CACHE_DIR: path.join(ROOT, 'node_modules', '.cache', 'soak'),
  }),
});
// The runner stops when its input closes, and the figures so far are still given.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => runner.stdin.end());
const [status] = await once(runner, 'exit');

const left = leftovers(temporary, journal<Census>(settings.output, 'census').read());
const cores = coreTimes();
const burnersLasted = await stopBurners();
clearInterval(sampling);
await rm(temporary, { recursive: true, force: true });

const figures = {
  seed: settings.seed,
  ...figuresOf(settings.output),
  leftovers: left,
  minutes: rounded((performance.now() - start.time) / 60_000),
  load: {
    burners: busy,
    cores: availableParallelism(),
    busyPercent: rounded(100 * (1 - (cores.idle - start.cores.idle) / (cores.all - start.cores.all))),
    meanLoadAverage: rounded(loads.reduce((sum, load) => sum + load) / loads.length),
  },
  machine: `${cpus()[0]?.model}, Node ${process.versions.node}`,
};
const file = path.join(settings.output, 'figures.json');
await writeFile(file, `${JSON.stringify(figures, null, 2)}\n`);

const problems = [
  ...figures.failures.map(({ title, failure }) => `${title}: ${failure.split('\n')[0]}`),
  ...left.map((each) => `left behind: ${each}`),
  ...(figures.runs === settings.runs ? [] : [`${figures.runs} of ${settings.runs} runs were made`]),
  ...(status === 0 ? [] : [`the runner ended with status ${status}`]),
  ...(burnersLasted ? [] : ['a burner ended early']),
];
console.table(figures.toolkits);
console.table(
  Object.fromEntries(
    Object.entries(figures.victims).map(([victim, { errors, ...rest }]) => [victim, { ...rest, ...errors }]),
  ),
);
const { busyPercent, meanLoadAverage } = figures.load;
console.log(
  [
    `${figures.runs} runs in ${figures.workers} worker processes, seed ${settings.seed}, ${figures.minutes} minutes`,
    `Kills during: ${
      Object.entries(figures.killsDuring)
        .map((entry) => entry.join(' '))
        .join(', ') || 'none'
    }`,
    `${busy} burners; ${figures.load.cores} cores ${busyPercent}% busy; mean load average ${meanLoadAverage}`,
    `${figures.failures.length} failures, ${left.length} leftovers`,
    ...problems.map((problem) => `  ${problem}`),
    `Figures: ${path.relative(process.cwd(), file)}`,
  ].join('\n'),
);
process.exitCode = problems.length > 0 ? 1 : 0;

function coreTimes() {
  const times = cpus().map((core) => core.times);
  return {
    idle: times.reduce((sum, { idle }) => sum + idle, 0),
    all: times.flatMap(Object.values).reduce((sum, time) => sum + time, 0),
  };
}
