/** What a worker does for each request. */
import { checkArgument, Rule } from '@paneproof/engine';
import { invalid } from '@paneproof/model';
import { checkConfig } from '../config/check.js';
import { resolveConfig } from '../config/resolve.js';
import type { ConfigSource, FullConfig } from '../config/types.js';
import type { Requests, TestOrder, TestReply } from '../protocol.js';
import type { DeclaredTest } from '../results.js';
import { Skip } from './attempt.js';
import { send } from './channel.js';
import { Clock } from './clock.js';
import { testsOf } from './collect.js';
import { runningAttempt } from './current.js';
import { describeError } from './errors.js';
import { Executor } from './executor.js';
import { loadDefault, startLoader } from './loader.js';

/** A short test timeout must not fail a file that is only slow to compile. */
const LOAD_TIMEOUT = 30_000;

export class RequestHandler implements Requests {
  readonly #clock = new Clock();
  /** The last runs first. */
  readonly #teardowns: (() => unknown)[] = [];
  #config: FullConfig | undefined;
  #executor: Executor | undefined;
  #interruption: Skip | undefined;

  async configure(source: ConfigSource): ReturnType<Requests['configure']> {
    startLoader(source.tsconfig);
    const { file } = source;
    const given = file ? await this.#load(file, () => loadDefault(file)) : {};
    checkConfig(given);
    const config = resolveConfig(given, source);
    this.#config = config;
    // `use` may hold functions, which cannot leave this process.
    const projects = config.projects.map((project) => ({ ...project, use: {} }));
    return { config: { ...config, projects }, env: { ...process.env } };
  }

  async setUp(): ReturnType<Requests['setUp']> {
    const config = this.#configured;
    const run = async (file: string): Promise<unknown> => {
      const body = await loadDefault(file);
      checkArgument(`the default export of ${file}`, body, Rule.function);
      return (body as (given: FullConfig) => unknown)(config);
    };
    this.#teardowns.push(...config.globalTeardown.map((file) => () => run(file)).reverse());
    for (const file of config.globalSetup) {
      const teardown = await this.#clock.run({ body: () => run(file) }, { name: 'Setup', timeout: 0, spent: 0 });
      if (typeof teardown === 'function') this.#teardowns.push(() => teardown());
    }
    return { env: { ...process.env } };
  }

  async collect(file: string): Promise<DeclaredTest[]> {
    return (await this.#load(file, () => testsOf(file))).map(({ declared }) => declared);
  }

  async run(order: TestOrder): Promise<TestReply> {
    const config = this.#configured;
    const project = config.projects[order.projectIndex];
    const tests = await this.#load(order.file, () => testsOf(order.file));
    const title = order.titles.join(' › ');
    const test = tests.find(({ declared }) => declared.titles.join(' › ') === title);
    if (!test || !project) {
      const advice = 'A title must be the same each time that its file loads: no dates, no random parts.';
      throw invalid(`the worker did not find this test. ${advice}`);
    }
    const indexes = {
      workerIndex: Number(process.env.TEST_WORKER_INDEX),
      parallelIndex: Number(process.env.TEST_PARALLEL_INDEX),
    };
    this.#executor ??= new Executor({ config, project, ...indexes });
    return this.#executor.run(test, order);
  }

  async stop(): Promise<void> {
    for (const error of (await this.#executor?.finish()) ?? []) await send({ type: 'error', error });
    // The global teardown has no limit of its own.
    await send({ type: 'deadline' });
    for (const teardown of this.#teardowns.splice(0).reverse()) {
      try {
        await teardown();
      } catch (error) {
        await send({ type: 'error', error: describeError(error) });
      }
    }
  }

  /** Stops what is running, and refuses to load or run any more. */
  interrupt(): void {
    this.#interruption = new Skip('The run was interrupted.');
    runningAttempt()?.interrupt();
    this.abort(this.#interruption);
  }

  /** Gives up on a file that is loading, or on the global setup, and says whether there was such a thing. */
  abort(reason: unknown): boolean {
    this.#clock.abort(reason);
    return this.#clock.budget !== undefined;
  }

  get #configured(): FullConfig {
    if (!this.#config) throw new Error('The worker has no config yet.');
    return this.#config;
  }

  #load<T>(file: string, body: () => Promise<T>): Promise<T> {
    if (this.#interruption) throw this.#interruption;
    const timeouts = this.#config?.projects.map(({ timeout }) => timeout) ?? [];
    const timeout = timeouts.includes(0) ? 0 : Math.max(LOAD_TIMEOUT, ...timeouts);
    return this.#clock.run({ doing: `loading ${file}`, body }, { name: 'The', timeout, spent: 0 });
  }
}
