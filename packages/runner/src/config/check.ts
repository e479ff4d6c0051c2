import {
  booleanRule,
  checkArgument,
  checkOptions,
  countRule,
  indexRule,
  isRecord,
  listOf,
  type OptionRules,
  oneOf,
  type Rule,
  rule,
  stringRule,
  textRule,
  timeoutRule,
} from '@paneproof/engine';
import { PaneproofError } from '@paneproof/model';
import { UPDATE_MODES } from '@paneproof/testkit';
import { type Config, OPEN_MODES, REPORTER_NAMES, type ReporterName } from './types.js';

export const objectRule = rule('an object', isRecord);
export const RETRY_RULES: OptionRules = { timeout: timeoutRule, intervals: listOf(timeoutRule) };

export function oneOrMore(item: Rule): Rule {
  return rule(`${item.expected}, or an array of such`, (value) => [value].flat().every(item.accepts));
}

const expressionsRule = oneOrMore(rule('a RegExp', (value) => value instanceof RegExp));
const reporterNameRule = oneOf(REPORTER_NAMES);

const REPORTER_RULES: Partial<Record<ReporterName, OptionRules>> = {
  json: { outputFile: stringRule },
  junit: { outputFile: stringRule },
  html: { outputFolder: stringRule, open: oneOf(OPEN_MODES), title: stringRule },
};

const PROJECT_RULES: OptionRules = {
  testDir: stringRule,
  testMatch: oneOrMore(textRule),
  testIgnore: oneOrMore(textRule),
  grep: expressionsRule,
  grepInvert: expressionsRule,
  timeout: timeoutRule,
  expect: objectRule,
  use: objectRule,
  retries: indexRule,
  repeatEach: countRule,
  fullyParallel: booleanRule,
  outputDir: stringRule,
  snapshotDir: stringRule,
  snapshotPathTemplate: stringRule,
  ignoreSnapshots: booleanRule,
};

const CONFIG_RULES: OptionRules = {
  ...PROJECT_RULES,
  projects: listOf(objectRule),
  workers: rule(
    "a whole number from 1, or a share of the cores such as '50%'",
    (value) => countRule.accepts(value) || (typeof value === 'string' && /^[1-9]\d*%?$/.test(value)),
  ),
  reporter: rule(
    "a name, or an array such as [['list'], ['junit', { outputFile: 'junit.xml' }]]",
    (value) => typeof value === 'string' || (Array.isArray(value) && value.every(Array.isArray)),
  ),
  forbidOnly: booleanRule,
  failOnFlakyTests: booleanRule,
  maxFailures: indexRule,
  globalTimeout: timeoutRule,
  shard: rule('{ current, total }, with current from 1 to total', (value) => value === null || isShard(value)),
  updateSnapshots: oneOf(UPDATE_MODES),
  quiet: booleanRule,
  globalSetup: oneOrMore(stringRule),
  globalTeardown: oneOrMore(stringRule),
};

const EXPECT_RULES: OptionRules = {
  timeout: timeoutRule,
  toPass: objectRule,
  toHaveScreenshot: objectRule,
  toMatchAriaSnapshot: objectRule,
};

function isShard(value: unknown): boolean {
  if (!isRecord(value)) return false;
  return [value.current, value.total].every(countRule.accepts) && Number(value.current) <= Number(value.total);
}

/** Refuses what is wrong or unknown, since a key that is ignored would look as if it worked. */
export function checkConfig(given: unknown): asserts given is Config {
  checkArgument('the default export', given, rule('an object, as from defineConfig({ … })', isRecord));
  checkOptions(given, CONFIG_RULES);
  const config = given as Config;
  const { projects = [], reporter = [] } = config;
  for (const project of projects) checkOptions(project, { name: stringRule, ...PROJECT_RULES });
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
  if (twice !== undefined)
    throw new PaneproofError('INVALID_ARGUMENT', `two projects have the name "${twice}". Give each its own.`);
}
