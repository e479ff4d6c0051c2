/** A job is a list of tests that one worker runs in order. */
import { groupBy } from '@paneproof/model';
import type { TestCase } from './outcome.js';

/** Tests can share a worker process if this is the same. */
export function workerKeyOf({ project, repeatEachIndex, workerKind }: TestCase): string {
  return JSON.stringify([project.name, repeatEachIndex, workerKind]);
}

export const splitBy = <T>(items: T[], keyOf: (item: T) => unknown): T[][] => [...groupBy(items, keyOf).values()];

/** `ways` is how many workers or shards there are to keep busy. */
export function jobsOf(tests: TestCase[], ways: number): TestCase[][] {
  const isParallel = (test: TestCase): boolean => test.parallel ?? test.project.fullyParallel;
  const isIndependent = (test: TestCase): boolean => test.orderedGroup === undefined && isParallel(test);
  const jobKeyOf = (test: TestCase): string => {
    if (isIndependent(test)) return test.hasAllHooks ? 'hooks' : test.id;
    return isParallel(test) ? `group ${test.orderedGroup}` : 'file';
  };
  const jobs = splitBy(tests, workerKeyOf).flatMap((kind) => splitBy(kind, (test) => `${jobKeyOf(test)} ${test.file}`));
  // Each job runs its `beforeAll` hooks anew, so such tests are split no further than is of use.
  return jobs.flatMap((job) => (job.every(isIndependent) ? split(job, ways) : [job]));
}

function split(tests: TestCase[], ways: number): TestCase[][] {
  const size = Math.ceil(tests.length / ways);
  return Array.from({ length: Math.ceil(tests.length / size) }, (_, part) =>
    tests.slice(part * size, (part + 1) * size),
  );
}

/** Each shard gets a stretch of whole jobs, about as many tests as the others. */
export function shardOf(tests: TestCase[], { current, total }: { current: number; total: number }): TestCase[] {
  const chosen = new Set<TestCase>();
  let before = 0;
  for (const job of jobsOf(tests, total)) {
    if (Math.floor((before * total) / tests.length) === current - 1) for (const test of job) chosen.add(test);
    before += job.length;
  }
  return tests.filter((test) => chosen.has(test));
}
