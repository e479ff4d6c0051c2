/** JSON in the shape of Playwright's report, so that what reads one reads the other. */
import type { Location } from '@paneproof/engine';
import { groupBy } from '@paneproof/model';
import type { StepRecord, TestError, TestResult } from '../results.js';
import { relativePath } from '../run/files.js';
import { splitBy } from '../run/jobs.js';
import { type Outcome, outcomeOf, type Run, type TestCase, withOutcome } from '../run/outcome.js';
import { codeFrame } from './failure.js';
import { withoutColor } from './terminal.js';

const WITHOUT_VERDICT: Outcome[] = ['skipped', 'interrupted', 'didNotRun'];

export function jsonReport(run: Run): string {
  const { config, tests, errors, startTime, duration } = run;
  const count = (...outcomes: Outcome[]): number => withOutcome(tests, ...outcomes).length;
  const report = {
    config: {
      ...config,
      projects: config.projects.map((project) => ({ id: project.name, ...project, use: undefined })),
    },
    suites: splitBy(tests, ({ file }) => file).map((own) => suiteOf(run, own, 0)),
    errors: errors.map(errorOf),
    stats: {
      startTime: new Date(startTime).toISOString(),
      duration,
      expected: count('expected'),
      skipped: count(...WITHOUT_VERDICT),
      unexpected: count('unexpected'),
      flaky: count('flaky'),
    },
  };
  return `${JSON.stringify(report, (_, value) => (value instanceof RegExp ? `${value}` : value), 2)}\n`;
}

function placeOf({ config }: Run, { file, line, column }: Location): Location {
  return { file: relativePath(config.rootDir, file), line, column };
}

/** The file, then the groups that have a title. */
const groupsOf = (test: TestCase) => test.path.slice(0, -1).filter(({ title }, index) => title || index === 0);

/** The tests share their groups down to this depth. */
function suiteOf(run: Run, tests: TestCase[], depth: number): object {
  const [first] = tests as [TestCase];
  const { title, location } = groupsOf(first)[depth] ?? { title: '', location: first.location };
  const place = placeOf(run, location);
  const byGroup = groupBy(tests, (test) => groupsOf(test)[depth + 1]?.key);
  const own = byGroup.get(undefined) ?? [];
  byGroup.delete(undefined);
  const inner = [...byGroup.values()];
  return {
    title: title || place.file,
    ...place,
    specs: splitBy(own, (test) => test.path.at(-1)?.key).map((same) => specOf(run, same)),
    suites: inner.length > 0 ? inner.map((group) => suiteOf(run, group, depth + 1)) : undefined,
  };
}

/** One declared test, in all its projects and repeats. */
function specOf(run: Run, tests: TestCase[]): object {
  const [{ id, titles, tags, location }] = tests as [TestCase];
  return {
    title: titles.at(-1),
    ok: withOutcome(tests, 'unexpected').length === 0,
    tags: tags.map((tag) => tag.slice('@'.length)),
    id,
    ...placeOf(run, location),
    tests: tests.map((test) => {
      const { annotations, expectedStatus } = test.results.at(-1) ?? test;
      const outcome = outcomeOf(test);
      return {
        timeout: test.timeout ?? test.project.timeout,
        annotations,
        expectedStatus,
        projectId: test.project.name,
        projectName: test.project.name,
        results: test.results.map(resultOf),
        status: WITHOUT_VERDICT.includes(outcome) ? 'skipped' : outcome,
      };
    }),
  };
}

function resultOf(result: TestResult): object {
  const { workerIndex, parallelIndex, status, duration, retry, annotations } = result;
  const errors = result.errors.map(errorOf);
  return {
    workerIndex,
    parallelIndex,
    status,
    duration,
    error: errors[0],
    errors,
    stdout: result.stdout ? [{ text: result.stdout }] : [],
    stderr: result.stderr ? [{ text: result.stderr }] : [],
    retry,
    steps: stepsOf(result.steps),
    startTime: new Date(result.startTime).toISOString(),
    annotations,
    attachments: result.attachments.map(({ body, ...rest }) => ({ ...rest, body: body?.toString('base64') })),
    errorLocation: result.errors[0]?.location,
  };
}

function stepsOf(records: StepRecord[]): object[] | undefined {
  if (records.length === 0) return undefined;
  return records.map(({ error, steps, ...rest }) => ({
    ...rest,
    error: error && errorOf(error),
    steps: stepsOf(steps),
  }));
}

function errorOf({ frames = [], cause, ...error }: TestError): object {
  const message = withoutColor(error.message);
  const snippet = error.location && codeFrame(error.location);
  return {
    ...error,
    message,
    stack: [message, ...frames].join('\n'),
    snippet: snippet && withoutColor(snippet),
    cause: cause && errorOf(cause),
  };
}
