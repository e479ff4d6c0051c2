/** Runs tests one after the other, with their hooks and fixtures. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Group, HookKind, Test } from '../declare/tree.js';
import type { WorkerInfo } from '../declare/types.js';
import { type FixtureContext, Instances } from '../fixtures/instances.js';
import type { Callable } from '../fixtures/parameters.js';
import { isOfWorker, type Layer, layerOf, type Pool } from '../fixtures/pool.js';
import type { TestOrder, TestReply } from '../protocol.js';
import type { Annotation, TestError } from '../results.js';
import { Attempt, Skip } from './attempt.js';
import { type Budget, Clock, Overdue, type Task } from './clock.js';
import { type LoadedTest, poolOf } from './collect.js';
import { origin, setRunning } from './current.js';
import { describeError } from './errors.js';

interface Run {
  attempt: Attempt;
  test: Test;
  pool: Pool;
  brokenGroup?: number;
}

export class Executor {
  readonly #worker: WorkerInfo;
  readonly #configured: Layer;
  readonly #instances = new Instances();
  /** The groups whose `afterAll` hooks are owed, each with the reason if its `beforeAll` hook skipped it. */
  readonly #entered = new Map<Group, Annotation | undefined>();
  #last: Run | undefined;

  constructor(worker: WorkerInfo) {
    this.#worker = worker;
    this.#configured = layerOf(worker.project.use, { file: worker.config.configFile ?? '', line: 0, column: 0 });
  }

  async run({ test, declared }: LoadedTest, order: TestOrder): Promise<TestReply> {
    const attempt = new Attempt(declared, order, this.#worker);
    const run: Run = { attempt, test, pool: poolOf(test, this.#configured) };
    this.#last = run;
    setRunning(attempt);
    const started: Group[] = [];
    try {
      await this.#prepare(run, started);
      await this.#call(run, test.body, attempt.budget, undefined, true);
    } catch (error) {
      attempt.fail(error);
    }
    // A promise that was rejected and never awaited is reported only after this turn.
    await nextTurn();
    attempt.phase = 'cleaning up';
    for (const group of started.reverse()) await this.#runAfterHooks(run, group, 'afterEach');
    await this.#tearDownTestFixtures(run);
    // A worker is not used again after a failure.
    await this.#leaveGroups(run, attempt.isUnexpected ? [] : order.stayIn);
    await nextTurn();
    attempt.phase = 'over';
    setRunning(undefined);
    const { status, expectedStatus, startTime, duration, errors, annotations, attachments, steps, final } = attempt;
    const details = { errors, annotations, attachments, steps, final, brokenGroup: run.brokenGroup };
    return { status, expectedStatus, startTime, duration, ...details };
  }

  /** Runs the `afterAll` hooks that a stopped run still owes, tears down the worker fixtures, and returns their errors. */
  async finish(): Promise<TestError[]> {
    const errors: TestError[] = [];
    if (this.#last && this.#entered.size > 0) {
      const { test, order } = this.#last.attempt;
      const attempt = new Attempt(test, order, this.#worker);
      attempt.phase = 'cleaning up';
      setRunning(attempt);
      await this.#leaveGroups({ ...this.#last, attempt }, []);
      setRunning(undefined);
      errors.push(...attempt.errors);
    }
    await this.#instances.tearDown('worker', async (task, budget = this.#freshBudget('Worker teardown')) => {
      await new Clock().run(task, budget).catch((error: unknown) => {
        errors.push(error instanceof Overdue ? error.details : describeError(error));
      });
    });
    return errors;
  }

  /** All that comes before the body. `started` collects the groups whose `afterEach` hooks are then due. */
  async #prepare(run: Run, started: Group[]): Promise<void> {
    const { attempt, test, pool } = run;
    await this.#instances.setUpAutomatic('worker', this.#fixtureContext(run, attempt.budget));
    const isEarly = (modifier: Callable): boolean => pool.neededBy(modifier).every(isOfWorker);
    for (const group of test.groups) {
      await this.#applyModifiers(run, group.modifiers.filter(isEarly));
      await this.#enter(run, group);
    }
    await this.#instances.setUpAutomatic('test', this.#fixtureContext(run, attempt.budget));
    const modifiers = test.groups.flatMap((group) => group.modifiers);
    await this.#applyModifiers(
      run,
      modifiers.filter((modifier) => !isEarly(modifier)),
    );
    started.push(...test.groups);
    for (const hook of test.groups.flatMap((group) => hooksOf(group, 'beforeEach')))
      await this.#call(run, hook, attempt.budget, 'running "beforeEach" hook', true);
  }

  async #applyModifiers(run: Run, modifiers: Group['modifiers']): Promise<void> {
    for (const modifier of modifiers) {
      const holds = await this.#call(run, modifier, run.attempt.budget, `running "${modifier.kind}" modifier`);
      if (holds) run.attempt.modify(modifier.kind, modifier.description);
    }
  }

  async #enter(run: Run, group: Group): Promise<void> {
    const skipped = this.#entered.get(group);
    if (skipped) run.attempt.modify(skipped.type === 'fixme' ? 'fixme' : 'skip', skipped.description);
    if (this.#entered.has(group)) return;
    this.#entered.set(group, undefined);
    for (const hook of hooksOf(group, 'beforeAll')) {
      try {
        await this.#call(run, hook, this.#freshBudget('"beforeAll" hook'));
      } catch (error) {
        if (run.attempt.status === 'skipped') this.#entered.set(group, run.attempt.annotations.at(-1));
        else run.brokenGroup = group.key;
        throw error;
      }
      await this.#tearDownTestFixtures(run);
    }
  }

  async #leaveGroups(run: Run, stayIn: number[]): Promise<void> {
    for (const group of [...this.#entered.keys()].reverse()) {
      if (stayIn.includes(group.key)) continue;
      this.#entered.delete(group);
      await this.#runAfterHooks(run, group, 'afterAll');
    }
  }

  /** Each has time of its own, and runs whatever became of the one before. */
  async #runAfterHooks(run: Run, group: Group, kind: 'afterEach' | 'afterAll'): Promise<void> {
    for (const hook of hooksOf(group, kind)) {
      const budget = this.#freshBudget(`"${kind}" hook`, kind === 'afterEach' ? run.attempt.budget.timeout : undefined);
      await this.#call(run, hook, budget, undefined, kind === 'afterEach').catch((error) => run.attempt.fail(error));
      if (kind === 'afterAll') await this.#tearDownTestFixtures(run);
    }
  }

  #tearDownTestFixtures({ attempt }: Run): Promise<void> {
    return this.#instances.tearDown(
      'test',
      async (task, budget = this.#freshBudget('Test', attempt.budget.timeout)) => {
        await attempt.clock.run(task, budget).catch((error) => attempt.fail(error));
      },
    );
  }

  /** `isOwn` says that whatever the function starts is this test's alone, unlike a server started in `beforeAll`. */
  async #call(run: Run, callable: Callable, budget: Budget, doing?: string, isOwn = false): Promise<unknown> {
    const { attempt } = run;
    const context = this.#fixtureContext(run, budget);
    const fixtures = await this.#instances.argumentsFor(callable, context);
    const { call, location } = callable;
    const body = (): unknown => call(fixtures, attempt.info);
    return context.run({ doing, location, body: isOwn ? () => origin.run({ attempt }, body) : body });
  }

  #fixtureContext({ attempt, pool }: Run, shared: Budget): FixtureContext {
    return {
      pool,
      testInfo: attempt.info,
      workerInfo: this.#worker,
      run: <T>(task: Task<T>, budget = shared) =>
        attempt.phase === 'stopping' ? Promise.reject(new Skip()) : attempt.clock.run(task, budget),
    };
  }

  #freshBudget(name: string, timeout = this.#worker.project.timeout): Budget {
    return { name, timeout, spent: 0 };
  }
}

function hooksOf(group: Group, kind: HookKind): Callable[] {
  return group.hooks.filter((hook) => hook.kind === kind);
}
