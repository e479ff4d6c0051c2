import { writeFile } from 'node:fs/promises';
import {
  type Audit,
  type AuditOptions,
  auditOf,
  formatReport,
  type LiveInspection,
  look,
  type Outcome,
  printFindings,
  summarize,
} from '@paneproof/audit';
import {
  type App,
  type AssertionResult,
  assertionStep,
  checkOptions,
  fromCallSite,
  isTarget,
  type Locator,
  targetOf,
} from '@paneproof/engine';
import { type Element, isRecord, unlessFails } from '@paneproof/model';
import type { SnapshotTest } from '../snapshots/snapshot-test.js';
import { failure, type MatcherContext, type MatcherResult, specOf } from './assert.js';

const NAME = 'toBeAccessible';
/** The attached report has the rest. */
const MOST_OF_A_RULE = 10;

/** How many reports each test has had. */
const reports = new WeakMap<SnapshotTest, number>();

export function accessibilityMatchers(currentTest: () => SnapshotTest) {
  return {
    /**
     * Waits until an audit of the app, window or element finds no violation that is not in its `baseline`. With
     * `keyboard`, the walk is then made once. A failure attaches the HTML report.
     */
    toBeAccessible(
      this: MatcherContext,
      subject: Locator | App | Element,
      options?: AuditOptions,
    ): Promise<MatcherResult> {
      // Unlike a snapshot, an audit also works outside a test.
      const test = unlessFails('finding the running test', currentTest);
      return fromCallSite(() => assertAccessible(this, test, subject, options));
    },
  };
}

async function assertAccessible(
  context: MatcherContext,
  test: SnapshotTest | undefined,
  subject: Locator | App | Element,
  options: AuditOptions = {},
): Promise<MatcherResult> {
  const isNot = context.isNot ?? false;
  if (!isRecord(options)) checkOptions(options, {});
  const isUpdating = !isNot && (test?.updateSnapshots === 'changed' || test?.updateSnapshots === 'all');
  const updateBaseline = options.updateBaseline ?? (isUpdating && options.baseline !== undefined);
  const job = auditOf(subject, { ...options, updateBaseline });
  const expected = isNot ? 'a violation' : 'no violations';

  const { outcome, waited } = isTarget(subject)
    ? await waitForAudit(context, subject, job, expected)
    : { outcome: await job.run(subject), waited: undefined };
  const violations = outcome?.result.violations ?? [];
  const pass = outcome ? violations.length === 0 : isNot;
  // A matcher that passes has no message to say it in.
  for (const warning of outcome?.result.warnings ?? []) console.warn(`${NAME}: ${warning}`);
  if (outcome && !pass && !isNot && test) await attachReport(test, outcome);

  const name = `${isNot ? 'not.' : ''}${NAME}`;
  const received = outcome ? summarize(outcome.result) : (waited?.received ?? '');
  const details = violations.length > 0 ? ['', ...printFindings(violations, MOST_OF_A_RULE).slice(0, -1)] : [];
  const message = (): string =>
    waited
      ? failure(name, expected, { ...waited, received }, details)
      : [`expect(tree).${name}() failed`, '', `Expected: ${expected}`, `Received: ${received}`, ...details].join('\n');
  return { pass, message };
}

/** There is no outcome if the locator never matched. */
async function waitForAudit(
  context: MatcherContext,
  subject: unknown,
  job: Audit,
  expected: string,
): Promise<{ outcome: Outcome | undefined; waited: AssertionResult }> {
  const target = targetOf(subject, `the subject of ${NAME}`);
  const { keyboard, updateBaseline, timeout } = job.settings;
  // Waiting cannot help a baseline that is about to be written, nor find what only the walk will.
  const takesAnything = updateBaseline || (context.isNot && keyboard);
  let last: LiveInspection | undefined;
  const waited = await assertionStep(
    target,
    { ...specOf(context, NAME, { timeout }), expected },
    async (call, wait) => {
      await job.baseline();
      return wait(async () => {
        last = await look(call, target, job.settings);
        const { result } = await job.judge(last);
        const met = takesAnything || result.violations.length > 0 === Boolean(context.isNot);
        return { met, received: summarize(result) };
      });
    },
  );
  return { waited, outcome: last && waited.observed ? await job.finishLive(target, last) : undefined };
}

async function attachReport(test: SnapshotTest, outcome: Outcome): Promise<void> {
  const number = (reports.get(test) ?? 0) + 1;
  reports.set(test, number);
  const name = number === 1 ? 'accessibility' : `accessibility-${number}`;
  const path = test.outputPath(`${name}.html`);
  await writeFile(path, formatReport(outcome, 'html'));
  await test.attach(name, { path, contentType: 'text/html' });
}
