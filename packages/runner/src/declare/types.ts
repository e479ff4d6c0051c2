/** The types of `test`, as users see them. */
import type { Location } from '@paneproof/engine';
import type { SnapshotKind } from '@paneproof/testkit';
import type { FullConfig, FullProject } from '../config/types.js';
import type { Annotation, Attachment, TestError, TestStatus } from '../results.js';

/** What a worker fixture is told. */
export interface WorkerInfo {
  readonly config: FullConfig;
  readonly project: FullProject;
  /** Unique to this process. A worker that replaces another gets a new one. */
  readonly workerIndex: number;
  /** From 0 to `workers - 1`. No two workers have the same at one time. */
  readonly parallelIndex: number;
}

/** Marks the running test: always, or if the condition holds. */
type RunningModifier = (condition?: boolean, description?: string) => void;

/** The running test. */
export interface TestInfo extends WorkerInfo {
  readonly testId: string;
  readonly title: string;
  /** The file, the groups and the title. */
  readonly titlePath: string[];
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly tags: string[];
  /** 0 on the first run, 1 on the first retry. */
  readonly retry: number;
  readonly repeatEachIndex: number;
  /** In milliseconds. */
  readonly timeout: number;
  /** Milliseconds since the test started. */
  readonly duration: number;
  /** How the test has gone so far. It failed if this differs from `expectedStatus`. */
  readonly status: TestStatus;
  readonly expectedStatus: TestStatus;
  /** The first of `errors`. */
  readonly error: TestError | undefined;
  readonly errors: TestError[];
  /** Push to this to put a note in the reports. */
  readonly annotations: Annotation[];
  readonly attachments: Attachment[];
  /** This run's own folder. */
  readonly outputDir: string;
  /** A path inside `outputDir`, which is made if need be. */
  outputPath(...segments: string[]): string;
  /** Where the baseline of this name lies. */
  snapshotPath(name: string, options?: { kind?: SnapshotKind | 'snapshot' }): string;
  /** Keeps a copy of a file, or some content, with the result. */
  attach(name: string, options?: { path?: string; body?: string | Buffer; contentType?: string }): Promise<void>;
  /** Changes the timeout of the running test, hook or fixture; 0 is no limit. */
  setTimeout(timeout: number): void;
  /** Ends the test as skipped. */
  skip: RunningModifier;
  /** Ends the test as skipped, because it is broken. */
  fixme: RunningModifier;
  /** Expects the test to fail. */
  fail: RunningModifier;
  /** Triples the timeout. */
  slow: RunningModifier;
}

/** What may stand between a title and its body. */
export interface TestDetails {
  /** Each starts with `@`. `--grep` sees them. */
  tag?: string | string[];
  annotation?: Annotation | Annotation[];
}

type Body<Args> = (fixtures: Args, testInfo: TestInfo) => unknown;

interface Declare<Fn> {
  (title: string, body: Fn): void;
  (title: string, details: TestDetails, body: Fn): void;
}

interface Modifier<Args> {
  (condition?: boolean, description?: string): void;
  (condition: (fixtures: Args) => boolean | Promise<boolean>, description?: string): void;
}

interface Hook<Args> {
  (body: Body<Args>): void;
  (title: string, body: Body<Args>): void;
}

interface DeclareGroup extends Declare<() => void> {
  (body: () => void): void;
}

/** What `test.describe.configure` takes. */
export interface GroupOptions {
  /** `parallel` spreads the tests over workers, `default` keeps them in order, `serial` also stops at a failure. */
  mode?: 'default' | 'parallel' | 'serial';
  retries?: number;
  timeout?: number;
}

interface Describe extends DeclareGroup {
  /** Runs only the groups and tests so marked. */
  only: DeclareGroup;
  /** Declares a group that is skipped. */
  skip: DeclareGroup;
  /** Declares a group that is skipped, because it is broken. */
  fixme: DeclareGroup;
  /** Declares a group whose tests depend on each other: a failure skips the rest, and a retry starts from the first. */
  serial: DeclareGroup & { only: DeclareGroup };
  /** Declares a group whose tests may run in different workers. */
  parallel: DeclareGroup & { only: DeclareGroup };
  /** Sets options for the enclosing group or file. */
  configure(options: GroupOptions): void;
}

/** What `test.step` takes. */
export interface StepOptions {
  /** Makes an error inside the step point at the step's caller. */
  box?: boolean;
  location?: Location;
  /** Milliseconds for the step. Defaults to no limit but the test's. */
  timeout?: number;
}

type Step = <T>(title: string, body: () => T | Promise<T>, options?: StepOptions) => Promise<T>;

type FixtureFunction<Value, Args, Info> = (fixtures: Args, use: (value: Value) => Promise<void>, info: Info) => unknown;
// biome-ignore lint/complexity/noBannedTypes: any function at all is taken for the fixture's own
type FixtureValue<Value, Args, Info> = Exclude<Value, Function> | FixtureFunction<Value, Args, Info>;

/** What may follow a fixture's function or value. */
export interface FixtureOptions {
  /** `worker` keeps one for all tests of a worker. Defaults to `test`. */
  scope?: 'test' | 'worker';
  /** Sets it up even where no test asks for it. */
  auto?: boolean;
  /** Lets a config's `use` set it. */
  option?: boolean;
  /** Milliseconds of its own to set up and tear down, which do not spend the test's; 0 is no limit. */
  timeout?: number;
  /** Its name in messages. */
  title?: string;
  /** Accepted for Playwright's sake. Fixtures are never steps here. */
  box?: boolean | 'self';
}

type WithOptions<Value, Options = object> = [Value, FixtureOptions & Options];
type Either<Value> = Value | WithOptions<Value>;

/** What `test.extend` and `test.use` take: new test and worker fixtures, and overrides of those that exist. */
export type Fixtures<T = object, W = object, BaseT = object, BaseW = object> = {
  [K in keyof BaseW]?: Either<FixtureValue<BaseW[K], W & BaseW, WorkerInfo>>;
} & {
  [K in keyof BaseT]?: Either<FixtureValue<BaseT[K], T & W & BaseT & BaseW, TestInfo>>;
} & {
  [K in Exclude<keyof W, keyof BaseW | keyof BaseT>]?: WithOptions<
    FixtureValue<W[K], W & BaseW, WorkerInfo>,
    { scope: 'worker' }
  >;
} & {
  [K in Exclude<keyof T, keyof BaseW | keyof BaseT>]?: Either<FixtureValue<T[K], T & W & BaseT & BaseW, TestInfo>>;
};

/** Declares tests, which may ask for the test fixtures `T` and the worker fixtures `W`. */
export interface TestType<T, W> extends Declare<Body<T & W>> {
  /** Runs only the tests and groups so marked. */
  only: Declare<Body<T & W>>;
  /** Declares a test that is skipped, or skips the running test or the enclosing group. */
  skip: Declare<Body<T & W>> & Modifier<T & W>;
  /** Like `skip`, for what is broken. */
  fixme: Declare<Body<T & W>> & Modifier<T & W>;
  /** Declares a test that must fail, or says so of the running test or the enclosing group. */
  fail: Declare<Body<T & W>> & Modifier<T & W> & { only: Declare<Body<T & W>> };
  /** Triples the timeout of the running test or the enclosing group. */
  slow: Modifier<T & W>;
  /** Sets the timeout of the running test or hook, or of the enclosing group; 0 is no limit. */
  setTimeout(timeout: number): void;
  /** Declares a group of tests. */
  describe: Describe;
  /** Runs before each test of the enclosing group or file. */
  beforeEach: Hook<T & W>;
  /** Runs after each test, even one that failed. */
  afterEach: Hook<T & W>;
  /** Runs once in each worker, before the first test of the enclosing group or file. */
  beforeAll: Hook<T & W>;
  /** Runs once in each worker, after the last test of the enclosing group or file. */
  afterAll: Hook<T & W>;
  /** Sets options, or overrides fixtures, for the enclosing group or file. */
  use(fixtures: Fixtures<object, object, T, W>): void;
  /** Names a part of a test in reports, and resolves to what its body returns. `step.skip` leaves the body out. */
  step: Step & { skip(title: string, body: () => unknown, options?: StepOptions): Promise<void> };
  /** A `test` with more fixtures. */
  extend<MoreT extends object, MoreW extends object = object>(
    fixtures: Fixtures<MoreT, MoreW, T, W>,
  ): TestType<T & MoreT, W & MoreW>;
  /** The running test. */
  info(): TestInfo;
}
