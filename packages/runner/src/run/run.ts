/** One run of `paneproof test`, from the config to the report. */
import { invalid, typedTexts } from '@paneproof/model';
import { findConfig } from '../config/find.js';
import type { Config, FullConfig } from '../config/types.js';
import { LONGEST_TIMER, type WorkerEvent } from '../protocol.js';
import { formatError } from '../reporters/failure.js';
import { createReporter, type Reporter, reportFilesOf } from '../reporters/reporter.js';
import { counted } from '../reporters/terminal.js';
import { type Choice, discover } from './discover.js';
import { Dispatcher } from './dispatcher.js';
import { jobsOf } from './jobs.js';
import { writeLastRun } from './last-run.js';
import { type Run, type RunStatus, withOutcome } from './outcome.js';
import { OutputFolders } from './output-folder.js';
import { redactRun } from './redact.js';
import { selectProjects } from './select.js';
import { onInterrupt } from './signals.js';
import { type StartingWorker, WorkerPool } from './worker-pool.js';
import { WorkerFailure } from './worker-process.js';

export interface RunOptions extends Choice {
  /** A config file, or its folder. */
  config?: string;
  tsconfig?: string;
  projects?: string[];
  overrides: Config;
}

/** Runs the tests and reports on them. Only a wrong config or option throws. */
export async function runTests(options: RunOptions): Promise<RunStatus> {
  const startTime = Date.now();
  const source = findConfig(options.config, options.tsconfig, options.overrides);
  // The config may print before it has said who reports.
  const early: WorkerEvent[] = [];
  let listener = (event: WorkerEvent): void => void early.push(event);
  const pool = new WorkerPool(source, (event) => listener(event));
  const halt = new AbortController();
  halt.signal.addEventListener('abort', () => pool.interrupt());
  const stopListening = onInterrupt(
    (signal) => {
      halt.abort('interrupted' satisfies RunStatus);
      // Whoever pressed Ctrl+C can press it again. No other signal comes twice.
      if (signal !== 'SIGINT') pool.limitStop();
    },
    () => pool.kill(),
  );
  try {
    const first = pool.start();
    const config = await first.ready.catch((failure: WorkerFailure) => {
      if (halt.signal.aborted) return undefined;
      const problem = formatError(failure.details).replace(/^PaneproofError: /, '');
      throw invalid(source.file ? `in ${source.file}: ${problem}` : problem);
    });
    if (!config) return 'interrupted';
    const run: Run = { config, tests: [], errors: [], status: 'passed', startTime, duration: 0 };
    const reporter = await createReporter(config, options.list ?? false);
    listener = (event) => handleEvent(run, reporter, event);
    await runAndReport({ run, pool, reporter, halt, early }, options, first);
    return run.status;
  } finally {
    pool.kill();
    await pool.stop();
    stopListening();
  }
}

interface Context {
  run: Run;
  pool: WorkerPool;
  reporter: Reporter;
  /** Aborted with the run's status. */
  halt: AbortController;
  /** The events that came before there was a reporter. */
  early: WorkerEvent[];
}

async function runAndReport(context: Context, options: RunOptions, first: StartingWorker): Promise<void> {
  const { run, pool, reporter, halt, early } = context;
  const { config } = run;
  const projects = selectProjects(config, options.projects);
  const output = new OutputFolders(config, projects);
  if (!options.list) output.clear();
  reporter.onStart?.();
  for (const event of early) handleEvent(run, reporter, event);
  const stopEarly = (status: RunStatus, message: string): void => {
    if (!halt.signal.aborted) run.errors.push({ message });
    halt.abort(status);
  };
  const timer = startGlobalTimer(config, (message) => {
    stopEarly('timedout', message);
    pool.limitStop();
  });

  const loader = options.list ? first : await setUp(context, first);
  const firstWorker = loader && (await discover({ run, projects, pool, halted: halt.signal }, options, loader));
  if (!options.list && run.tests.length > 0) {
    const jobs = jobsOf(run.tests, config.workers);
    const workers = Math.min(config.workers, jobs.length);
    const failures = counted(config.maxFailures, 'failure');
    const onTooManyFailures = (): void => stopEarly('failed', `The run stopped early, after ${failures}.`);
    reporter.list?.onBegin(run, workers);
    const dispatch = { run, pool, reporter, journal: output.journal, halted: halt.signal, onTooManyFailures };
    await new Dispatcher(dispatch).run(jobs, workers, firstWorker);
  }
  await pool.stop();
  clearTimeout(timer);

  run.duration = Date.now() - run.startTime;
  run.status = halt.signal.aborted ? halt.signal.reason : statusOf(run);
  if (!options.list && (run.tests.length > 0 || run.errors.some(({ file }) => file))) writeLastRun(run);
  redactRun(run);
  let reports: string[] = [];
  try {
    await reporter.onEnd(run);
    reports = reportFilesOf(config);
  } finally {
    if (!options.list) output.record(reports);
  }
}

/** Runs the global setup, if any, in a worker of its own. Resolves to a worker for the tests, unless the setup failed. */
async function setUp({ run, pool, halt }: Context, first: StartingWorker): Promise<StartingWorker | undefined> {
  if (run.config.globalSetup.length + run.config.globalTeardown.length === 0) return first;
  try {
    await pool.setUp(first.worker);
    return pool.start();
  } catch (failure) {
    if (!(failure instanceof WorkerFailure)) throw failure;
    if (!halt.signal.aborted) run.errors.push(failure.details);
    return undefined;
  }
}

function startGlobalTimer({ globalTimeout }: FullConfig, onTimeout: (message: string) => void) {
  if (globalTimeout === 0 || globalTimeout > LONGEST_TIMER) return undefined;
  return setTimeout(onTimeout, globalTimeout, `Global timeout of ${globalTimeout}ms exceeded.`).unref();
}

function handleEvent(run: Run, reporter: Reporter, event: WorkerEvent): void {
  if (event.type === 'output') reporter.list?.onOutput(event.stream, typedTexts.redact(event.text));
  if (event.type === 'password') typedTexts.addPassword(event.password);
  if (event.type !== 'error') return;
  const test = run.tests.find(({ id }) => id === event.testId);
  const result = test?.results.at(-1);
  if (!test || !result) return void run.errors.push(event.error);
  const note = 'This came after the test had ended. Look for a missing await, or a timer that it left running.';
  result.errors.push({ ...event.error, message: `${event.error.message}\n\n${note}` });
  result.status = 'failed';
  result.expectedStatus = 'passed';
  reporter.list?.onTestEnd(test, result);
}

function statusOf({ tests, errors, config }: Run): RunStatus {
  const failed = config.failOnFlakyTests ? withOutcome(tests, 'unexpected', 'flaky') : withOutcome(tests, 'unexpected');
  return failed.length + errors.length > 0 ? 'failed' : 'passed';
}
