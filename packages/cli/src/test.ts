import path from 'node:path';
import { isDebugging } from '@paneproof/inspector';
import { type Choice, type Config, type ReporterName, runTests } from '@paneproof/runner';
import { type Command, Option } from 'commander';
import { EXIT } from './report.js';
import { parseCount, parseExpression, parseReporters, parseShard, parseWorkers } from './test-values.js';
import { parseWholeNumber } from './values.js';

/** What a shell reports for a program that Ctrl+C ended. */
const INTERRUPTED = 130;
/** A person follows one test at a time, and must see the page's address. */
const DEBUGGING = { workers: 1, retries: 0, timeout: 0, globalTimeout: 0, quiet: false } satisfies Config;

type Passed = 'workers' | 'retries' | 'repeatEach' | 'timeout' | 'globalTimeout' | 'maxFailures' | 'shard';
type Switches = 'forbidOnly' | 'failOnFlakyTests' | 'fullyParallel' | 'ignoreSnapshots' | 'quiet' | 'updateSnapshots';

interface Flags extends Pick<Config, Passed | Switches>, Omit<Choice, 'filters'> {
  config?: string;
  tsconfig?: string;
  project?: string[];
  x?: boolean;
  headed?: boolean;
  debug?: boolean;
  trace?: NonNullable<Config['use']>['desktopTrace'];
  reporter?: ReporterName[];
  output?: string;
}

export function addTestCommand(program: Command): void {
  program
    .command('test')
    .description('run tests')
    .argument('[filters...]', 'parts of paths or regular expressions, each perhaps with :LINE')
    .option('-c, --config <file>', 'the config file, or its folder')
    .option('--project <names...>', 'only these projects; * stands for any text')
    .option('-g, --grep <expression>', 'only tests whose file, titles or tags match', parseExpression)
    .option('--grep-invert <expression>', 'only tests that do not match', parseExpression)
    .option('--last-failed', 'only tests that failed in the last run')
    .option('--shard <current/total>', 'only one part of the tests, as in 2/3', parseShard)
    .option('--list', 'list the tests, and run none')
    .option('-j, --workers <n>', 'how many tests run at once, or a share of the cores (default: 50%)', parseWorkers)
    .option('--fully-parallel', 'spread the tests of one file over workers too')
    .option('--retries <n>', 'run a failed test again, up to this often', parseWholeNumber)
    .option('--repeat-each <n>', 'run each test this often', parseCount)
    .option('--timeout <ms>', 'the time for each test; 0 is no limit (default: 30000)', parseWholeNumber)
    .option('--global-timeout <ms>', 'the time for the whole run', parseWholeNumber)
    .option('--max-failures <n>', 'stop after this many failures', parseWholeNumber)
    .option('-x', 'stop after the first failure')
    .option('--forbid-only', 'fail if a test is marked with .only')
    .option('--fail-on-flaky-tests', 'fail if a test passed only on a retry')
    .option('--pass-with-no-tests', 'succeed if no test is found')
    .addOption(
      new Option('-u, --update-snapshots [mode]', 'write baselines')
        .choices(['changed', 'all', 'missing', 'none'])
        .preset('changed'),
    )
    .option('--ignore-snapshots', 'let snapshot matchers pass without looking')
    .option('--headed', 'run on your own desktop, where you can watch')
    .option('--debug', 'stop before each step and at a failure, in the inspector, with timeouts off')
    .addOption(new Option('--trace <mode>', "when to keep a test's trace").choices(['on', 'off', 'retain-on-failure']))
    .option('--reporter <names>', 'list, html, json, junit or github; several with commas', parseReporters)
    .option('--output <folder>', "where tests' files go (default: test-results)")
    .option('--quiet', 'keep what tests print off the terminal')
    .option('--tsconfig <file>', 'the tsconfig.json for all test files')
    .action(test);
}

async function test(filters: string[], flags: Flags): Promise<void> {
  const { config, tsconfig, project, grep, grepInvert, lastFailed, passWithNoTests, list, ...rest } = flags;
  const { x, debug, headed, trace, reporter, output, ...passed } = rest;
  // The workers inherit it.
  if (debug) process.env.PANEPROOF_DEBUG = '1';
  const overrides: Config = {
    ...passed,
    ...(isDebugging() && DEBUGGING),
    maxFailures: x ? 1 : passed.maxFailures,
    reporter: reporter?.map((name) => [name] as const),
    outputDir: output === undefined ? undefined : path.resolve(output),
    use: { headless: headed ? false : undefined, desktopTrace: trace },
  };
  const choice = { filters, grep, grepInvert, lastFailed, passWithNoTests, list };
  const status = await runTests({ ...choice, config, tsconfig, projects: project, overrides });
  process.exitCode = status === 'passed' ? EXIT.ok : status === 'interrupted' ? INTERRUPTED : EXIT.failed;
}
