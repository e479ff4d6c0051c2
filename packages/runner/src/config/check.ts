import { checkArgument, checkOptions, type OptionRules, Rule } from '@paneproof/engine';
import { invalid, isRecord } from '@paneproof/model';
import { UPDATE_MODES } from '@paneproof/testkit';
import { type Config, OPEN_MODES, REPORTER_NAMES, type ReporterName } from './types.js';

export const RETRY_RULES: OptionRules = { timeout: Rule.timeout, intervals: Rule.listOf(Rule.timeout) };

export function oneOrMore(item: Rule): Rule {
  return Rule.of(`${item.expected}, or an array of such`, (value) => [value].flat().every(item.accepts));
}

const expressionsRule = oneOrMore(Rule.of('a RegExp', (value) => value instanceof RegExp));
const reporterNameRule = Rule.oneOf(REPORTER_NAMES);

const REPORTER_RULES: Partial<Record<ReporterName, OptionRules>> = {
  json: { outputFile: Rule.string },
  junit: { outputFile: Rule.string },
  html: { outputFolder: Rule.string, open: Rule.oneOf(OPEN_MODES), title: Rule.string },
};

const PROJECT_RULES: OptionRules = {
  testDir: Rule.string,
  testMatch: oneOrMore(Rule.text),
  testIgnore: oneOrMore(Rule.text),
  grep: expressionsRule,
  grepInvert: expressionsRule,
  timeout: Rule.timeout,
  expect: Rule.object,
  use: Rule.object,
  retries: Rule.index,
  repeatEach: Rule.count,
  fullyParallel: Rule.boolean,
  outputDir: Rule.string,
  snapshotDir: Rule.string,
  snapshotPathTemplate: Rule.string,
  ignoreSnapshots: Rule.boolean,
};

const CONFIG_RULES: OptionRules = {
  ...PROJECT_RULES,
  projects: Rule.listOf(Rule.object),
  workers: Rule.of(
    "a whole number from 1, or a share of the cores such as '50%'",
    (value) => Rule.count.accepts(value) || (typeof value === 'string' && /^[1-9]\d*%?$/.test(value)),
  ),
  reporter: Rule.of(
    "a name, or an array such as [['list'], ['junit', { outputFile: 'junit.xml' }]]",
    (value) => typeof value === 'string' || (Array.isArray(value) && value.every(Array.isArray)),
  ),
  forbidOnly: Rule.boolean,
  failOnFlakyTests: Rule.boolean,
  maxFailures: Rule.index,
  globalTimeout: Rule.timeout,
  shard: Rule.of('{ current, total }, with current from 1 to total', (value) => value === null || isShard(value)),
  updateSnapshots: Rule.oneOf(UPDATE_MODES),
  quiet: Rule.boolean,
  globalSetup: oneOrMore(Rule.string),
  globalTeardown: oneOrMore(Rule.string),
};

const EXPECT_RULES: OptionRules = {
  timeout: Rule.timeout,
  toPass: Rule.object,
  toHaveScreenshot: Rule.object,
  toMatchAriaSnapshot: Rule.object,
};

function isShard(value: unknown): boolean {
  if (!isRecord(value)) return false;
  return [value.current, value.total].every(Rule.count.accepts) && Number(value.current) <= Number(value.total);
}

/** Refuses what is wrong or unknown, since a key that is ignored would look as if it worked. */
export function checkConfig(given: unknown): asserts given is Config {
  checkArgument('the default export', given, Rule.of('an object, as from defineConfig({ … })', isRecord));
  checkOptions(given, CONFIG_RULES);
  const config = given as Config;
  const { projects = [], reporter = [] } = config;
  for (const project of projects) checkOptions(project, { name: Rule.string, ...PROJECT_RULES });
  for (const { expect } of [config, ...projects]) {
    checkOptions(expect, EXPECT_RULES);
    checkOptions(expect?.toPass, RETRY_RULES);
  }
  for (const [name, options] of typeof reporter === 'string' ? [[reporter]] : reporter) {
    checkArgument('a reporter', name, reporterNameRule);
    checkOptions(options, REPORTER_RULES[name] ?? {});
  }
  const names = projects.map(({ name = '' }) => name);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice !== undefined) throw invalid(`two projects have the name "${twice}". Give each its own.`);
}
