/** Loads a test file, and says what it declares. */
import { gatherTests, type Test } from '../declare/tree.js';
import { isOfWorker, type Layer, Pool } from '../fixtures/pool.js';
import type { DeclaredTest } from '../results.js';
import { errorAt } from './errors.js';
import { loadModule } from './loader.js';

export interface LoadedTest {
  test: Test;
  declared: DeclaredTest;
}

const files = new Map<string, LoadedTest[]>();

/** A module runs only once, so its tests are kept. */
export async function testsOf(file: string): Promise<LoadedTest[]> {
  const known = files.get(file);
  if (known) return known;
  const tests = (await gatherTests(file, () => loadModule(file))).map((test) => ({
    test,
    declared: describe(file, test),
  }));
  refuseDuplicates(tests);
  files.set(file, tests);
  return tests;
}

export function poolOf({ layers, groups }: Test, configured?: Layer): Pool {
  return new Pool([...layers, ...groups.flatMap(({ uses }) => uses)], configured);
}

function describe(file: string, test: Test): DeclaredTest {
  const { groups } = test;
  const pool = poolOf(test);
  checkFixtures(test, pool);
  const path = [...groups, test];
  const titles = [...groups.map(({ title }) => title).filter(Boolean), test.title];
  const annotations = path.flatMap((each) => each.annotations);
  const isMarked = (...types: string[]): boolean => annotations.some(({ type }) => types.includes(type));
  const modes = groups.filter(({ options }) => options.mode);
  const ordered = modes.find(({ options }) => options.mode !== 'parallel');
  const tags = [...(titles.join(' ').match(/(?<!\S)@\S+/g) ?? []), ...path.flatMap((each) => each.tags)];
  return {
    file,
    titles,
    location: test.location,
    path: path.map(({ key, location, title, only }) => ({ key, location, title, only })),
    tags: [...new Set(tags)],
    annotations,
    expectedStatus: isMarked('skip', 'fixme') ? 'skipped' : isMarked('fail') ? 'failed' : 'passed',
    retries: groups.findLast(({ options }) => options.retries !== undefined)?.options.retries,
    timeout: groups.findLast(({ options }) => options.timeout !== undefined)?.options.timeout,
    parallel: modes[0]?.options.mode === 'parallel' || undefined,
    orderedGroup: ordered?.key,
    serialGroup: modes.find(({ options }) => options.mode === 'serial')?.key,
    hasAllHooks: groups.some(({ hooks }) => hooks.some(({ kind }) => kind === 'beforeAll' || kind === 'afterAll')),
    workerKind: pool.all
      .filter(isOfWorker)
      .map(({ definition }) => definition.id)
      .join(),
  };
}

function checkFixtures({ groups, body }: Test, pool: Pool): void {
  pool.check();
  for (const asking of [...groups.flatMap(({ hooks, modifiers }) => [...hooks, ...modifiers]), body])
    pool.neededBy(asking);
  const inGroups = groups.slice(1).flatMap(({ uses }) => uses.flat());
  const { definition } = pool.all.find((each) => isOfWorker(each) && inGroups.includes(each.definition)) ?? {};
  if (definition) {
    const advice = 'Set it at the top of the file, or in the config.';
    throw errorAt(definition.location, `the worker fixture "${definition.name}" cannot change in a group. ${advice}`);
  }
}

/** Titles are how a test is known to a worker, to `--last-failed` and to its baselines. */
function refuseDuplicates(tests: LoadedTest[]): void {
  const lines = new Map<string, number>();
  for (const { declared } of tests) {
    const title = declared.titles.join(' › ');
    const first = lines.get(title);
    if (first !== undefined)
      throw errorAt(declared.location, `the title "${title}" is already taken, on line ${first}`);
    lines.set(title, declared.location.line);
  }
}
