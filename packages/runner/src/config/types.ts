import type { DesktopTestOptions, SnapshotDefaults, UpdateMode } from '@paneproof/testkit';

export const REPORTER_NAMES = ['list', 'json', 'junit', 'github', 'html'] as const;
export type ReporterName = (typeof REPORTER_NAMES)[number];

export const OPEN_MODES = ['always', 'never', 'on-failure'] as const;

/** The options of the `html` reporter. */
export interface HtmlOptions {
  /** Defaults to `paneproof-report`. It must be new or empty, or hold an earlier report. */
  outputFolder?: string;
  /** When a run in a terminal opens the report in the browser; in CI it never does. Defaults to `'on-failure'`. */
  open?: (typeof OPEN_MODES)[number];
  /** The report's heading. */
  title?: string;
}

/** A reporter and its options. `json` and `junit` write to their `outputFile` in place of standard output. */
export type ReporterDescription =
  readonly [ReporterName] | readonly ['json' | 'junit', { outputFile?: string }] | readonly ['html', HtmlOptions];

type OneOrMore<T> = T | T[];

/** The options of `use` that every test has. */
export interface TestOptions extends DesktopTestOptions {
  /** `false` runs on the user's own desktop, as `--headed` does. `desktopOptions.headless` wins over it. */
  headless: boolean;
  /** Milliseconds for each action, where `desktopOptions.timeout` is not set. */
  actionTimeout: number;
}

/** The defaults of assertions. */
export interface ExpectConfig extends SnapshotDefaults {
  /** Milliseconds that a matcher or `expect.poll` keeps trying. Defaults to 5 s. */
  timeout?: number;
  /** `toPass` has no limit but the test's own, unless it gets one here. */
  toPass?: { timeout?: number; intervals?: number[] };
  /** The matcher's defaults. `pathTemplate` stands in for `snapshotPathTemplate`. */
  toHaveScreenshot?: SnapshotDefaults['toHaveScreenshot'] & { pathTemplate?: string };
  /** The matcher's defaults. `pathTemplate` stands in for `snapshotPathTemplate`. */
  toMatchAriaSnapshot?: SnapshotDefaults['toMatchAriaSnapshot'] & { pathTemplate?: string };
}

/** What a project may set, and the config for all its projects. Paths start from the config file's folder. */
export interface ProjectOptions<Options = object> {
  /** Where test files are looked for. Defaults to the config file's folder. */
  testDir?: string;
  /** Globs or expressions for test files. Defaults to `*.spec.*` and `*.test.*`, in TypeScript or JavaScript. */
  testMatch?: OneOrMore<string | RegExp>;
  /** Globs or expressions for files to leave out. */
  testIgnore?: OneOrMore<string | RegExp>;
  /** Runs only tests whose project, file, titles and tags, joined by spaces, match. */
  grep?: OneOrMore<RegExp>;
  /** Leaves out the tests that match. */
  grepInvert?: OneOrMore<RegExp>;
  /** Milliseconds for each test; 0 is no limit. Defaults to 30 s. */
  timeout?: number;
  /** The defaults of assertions. */
  expect?: ExpectConfig;
  /** Values for option fixtures, such as `appOptions`. */
  use?: Partial<TestOptions & Options>;
  /** How often a failed test runs again. Defaults to 0. */
  retries?: number;
  /** How often each test runs. Defaults to 1. */
  repeatEach?: number;
  /** Spreads the tests of one file over workers and shards too. */
  fullyParallel?: boolean;
  /** Where tests put their files. A run first removes what earlier runs wrote there. Defaults to `test-results`. */
  outputDir?: string;
  /** Where baselines lie. Defaults to `testDir`. */
  snapshotDir?: string;
  /** The path of a baseline, with Playwright's tokens: `{testDir}/baselines/{platform}/{testFilePath}/{arg}{ext}`. */
  snapshotPathTemplate?: string;
  /** Makes `toHaveScreenshot` and `toMatchAriaSnapshot` pass without looking. */
  ignoreSnapshots?: boolean;
}

/** A set of tests with its own options. */
export interface Project<Options = object> extends ProjectOptions<Options> {
  /** Shown in reports, and chosen with `--project`. */
  name?: string;
}

/** What `paneproof.config.ts` exports as its default. */
export interface Config<Options = object> extends ProjectOptions<Options> {
  /** Runs the tests once for each of these. */
  projects?: Project<Options>[];
  /** How many tests run at once, or a share of the cores. Defaults to `'50%'`. */
  workers?: number | string;
  /** Defaults to `'list'`. */
  reporter?: ReporterName | readonly ReporterDescription[];
  /** Makes `test.only` an error. */
  forbidOnly?: boolean;
  /** Fails a run in which a test passed only on a retry. */
  failOnFlakyTests?: boolean;
  /** Stops after this many failed tests; 0, the default, is no limit. */
  maxFailures?: number;
  /** Milliseconds for the whole run; 0, the default, is no limit. */
  globalTimeout?: number;
  /** Runs one part of the tests. `current` counts from 1. */
  shard?: { current: number; total: number } | null;
  /** Which baselines are written. By default the missing ones, and their tests fail. */
  updateSnapshots?: UpdateMode;
  /** Keeps what tests print off the terminal. */
  quiet?: boolean;
  /** Files whose default function runs before all tests. It may set `process.env`, and return its own teardown. */
  globalSetup?: OneOrMore<string>;
  /** Files whose default function runs after all tests. */
  globalTeardown?: OneOrMore<string>;
}

/** Where a config comes from. */
export interface ConfigSource {
  file: string | undefined;
  configDir: string;
  tsconfig: string | undefined;
  /** From the command line. They win over projects too. */
  overrides: Config;
}

type Listed = 'testMatch' | 'testIgnore' | 'grep' | 'grepInvert';

/** A project with every default filled in and every path absolute. */
export interface FullProject extends Required<Omit<Project, Listed | 'use' | 'snapshotPathTemplate'>> {
  testMatch: (string | RegExp)[];
  testIgnore: (string | RegExp)[];
  grep: RegExp[];
  grepInvert: RegExp[];
  snapshotPathTemplate: string | undefined;
  use: Partial<TestOptions> & Record<string, unknown>;
}

/** A config with every default filled in and every path absolute. */
export interface FullConfig extends Required<Omit<Config, keyof ProjectOptions | 'projects'>> {
  configFile: string | undefined;
  /** The `testDir` outside any project. Reports name files from here. */
  rootDir: string;
  /** The config file's folder, or without one the working folder. */
  configDir: string;
  projects: FullProject[];
  workers: number;
  reporter: ReporterDescription[];
  globalSetup: string[];
  globalTeardown: string[];
}
