/** Finds the test files, has a worker load them, and chooses the run's tests. */
import type { FullProject } from '../config/types.js';
import type { DeclaredTest } from '../results.js';
import { parseFilter, testFilesOf } from './files.js';
import { shardOf } from './jobs.js';
import { readLastFailed } from './last-run.js';
import type { Run, RunError } from './outcome.js';
import { casesOf, focus, forbiddenMarks } from './select.js';
import type { StartingWorker, WorkerPool } from './worker-pool.js';
import { WorkerFailure } from './worker-process.js';

const WRONG_ENTRY = /Playwright Test did not expect|Cannot find (package|module) '@playwright\/test'/;

/** What the command line says about which tests to run. */
export interface Choice {
  filters: string[];
  grep?: RegExp;
  grepInvert?: RegExp;
  lastFailed?: boolean;
  passWithNoTests?: boolean;
  list?: boolean;
}

export interface Discovery {
  run: Run;
  projects: FullProject[];
  pool: WorkerPool;
  halted: AbortSignal;
}

/** Fills in the run's tests and errors. Resolves to a worker that can run the first of them, if one is under way. */
export async function discover(
  context: Discovery,
  choice: Choice,
  loader: StartingWorker,
): Promise<StartingWorker | undefined> {
  const { run, projects, pool, halted } = context;
  const { config } = run;
  const filters = choice.filters.map(parseFilter);
  const isChosen = (file: string): boolean => filters.length === 0 || filters.some(({ matches }) => matches(file));
  const filesOf = new Map(projects.map((project) => [project, testFilesOf(project).filter(isChosen)]));
  const files = [...new Set([...filesOf.values()].flat())];
  const wasFailure = choice.lastFailed ? readLastFailed(config) : () => true;

  // What one file does as it loads must not reach the tests of another, so only a lone file runs where it was loaded.
  const first = files.length > 1 && !choice.list ? pool.start() : loader;
  const declared = await load(context, files, loader, first !== loader);
  if (halted.aborted) return undefined;

  const selection = { ...choice, filters };
  const cases = [...filesOf].flatMap(([project, own]) =>
    casesOf(
      project,
      own.flatMap((file) => declared.get(file) ?? []),
      selection,
    ),
  );
  const forbidden = config.forbidOnly ? forbiddenMarks(cases) : [];
  run.errors.push(...forbidden);
  if (forbidden.length > 0) return undefined;
  const tests = focus(cases);
  if (!tests.some(wasFailure) && run.errors.length === 0 && !choice.passWithNoTests) {
    const why = tests.length > 0 ? 'None of them failed in the last run.' : whyNone(projects, files, declared, choice);
    run.errors.push({ message: `No tests found. ${why}` });
  }
  // Sharding comes first, so that a shard's own failures are the ones that it runs again.
  run.tests = (config.shard ? shardOf(tests, config.shard) : tests).filter(wasFailure);
  return first;
}

async function load({ run, pool, halted }: Discovery, files: string[], first: StartingWorker, stopsLoader: boolean) {
  const declared = new Map<string, DeclaredTest[]>();
  let loader: StartingWorker | undefined = first;
  for (const file of files) {
    if (halted.aborted) break;
    loader ??= pool.start();
    try {
      await loader.ready;
      declared.set(file, await loader.worker.request('collect', file));
    } catch (failure) {
      if (!(failure instanceof WorkerFailure)) throw failure;
      if (!halted.aborted) run.errors.push(loadError(file, failure));
      if (!loader.worker.isAlive) loader = undefined;
    }
  }
  if (stopsLoader) void loader?.worker.stop();
  return declared;
}

function loadError(file: string, { details }: WorkerFailure): RunError {
  if (!WRONG_ENTRY.test(details.message)) return { ...details, file };
  const message = 'This file is written for Playwright Test. For this runner, import from "paneproof/test".';
  return { message, location: details.location, file };
}

function whyNone(
  projects: FullProject[],
  files: string[],
  declared: Map<string, DeclaredTest[]>,
  choice: Choice,
): string {
  if ([...declared.values()].flat().length > 0) return 'The filters on titles or lines left none.';
  if (files.length > 0) return `No test is declared in ${files.join(', ')}.`;
  if (choice.filters.length > 0) return `No test file's path matches ${choice.filters.join(' or ')}.`;
  const places = projects.map(({ testDir, testMatch }) => `${testMatch.join(' or ')} in ${testDir}`);
  return `Looked for ${[...new Set(places)].join(', and ')}. "paneproof init" writes a first test.`;
}
