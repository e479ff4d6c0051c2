import { createRequire } from 'node:module';
import { checkArgument, checkOptions, Rule, runAtMost, waitForAriaTree } from '@paneproof/engine';
import {
  type AriaList,
  type AriaNode,
  assertMismatchIsKnown,
  CHILDREN_MODES,
  decodeText,
  diffAriaSnapshot,
  invalid,
  isRecord,
  matchesAriaSnapshot,
  parseAriaSnapshot,
  printAriaSnapshot,
  type Yaml,
} from '@paneproof/model';
import { failure, type MatcherContext, type MatcherOptions, specOf } from '../matchers/assert.js';
import { Baseline, describeMissing } from './baseline.js';
import { type MatcherRun, PASSED, type SnapshotResult, WROTE_BASELINE } from './results.js';
import type { SnapshotTest } from './snapshot-test.js';

export interface AriaFileOptions extends MatcherOptions {
  /** The snapshot's file, such as `form.aria.yml`. Defaults to one named after the test. */
  name?: string;
}

/** Loaded when first needed, so that a run without snapshots does not wait for it. */
const loadYaml = () => createRequire(import.meta.url)('yaml') as Yaml;

const DIFF_TIME = 1000;

const firstRule = Rule.of('a snapshot or options', (value) => typeof value === 'string' || isRecord(value));

export async function assertAriaSnapshot(
  context: MatcherContext,
  run: MatcherRun,
  subject: unknown,
  first: string | AriaFileOptions = {},
  second?: MatcherOptions,
): Promise<SnapshotResult> {
  const { test } = run;
  checkArgument('the first argument', first, firstRule);
  const inline = typeof first === 'string' ? first : undefined;
  const options: AriaFileOptions | undefined = typeof first === 'string' ? second : first;
  checkOptions(options, { timeout: Rule.timeout, ...(inline === undefined ? { name: Rule.string } : {}) });
  const isNot = context.isNot ?? false;
  if (test.ignoreSnapshots) return { ...PASSED, pass: !isNot };

  const baseline = inline === undefined ? new Baseline(run, 'aria', options?.name) : undefined;
  const source = baseline ? decodeText(baseline.read() ?? new Uint8Array(), baseline.file) : (inline ?? '');
  const isMissing = source.trim() === '';
  const mode = isNot ? 'none' : test.updateSnapshots;
  if (isMissing && mode === 'none') {
    const message = baseline ? describeMissing(baseline.file, isNot) : 'The snapshot is empty.';
    return { pass: isNot, message: () => message };
  }
  const canWrite = baseline !== undefined || test.updatesInlineSnapshots;
  const mayReplace = canWrite && (mode === 'changed' || mode === 'all');
  const expected = isMissing ? undefined : parse(test, source, baseline?.file, mayReplace);
  const wanted = mayReplace && mode === 'all' ? undefined : expected;

  let last: AriaNode[] = [];
  const spec = specOf(context, 'toMatchAriaSnapshot', { timeout: options?.timeout });
  const result = await waitForAriaTree(subject, spec, (nodes) => {
    const before = last;
    last = nodes;
    // What is to be written must not be a tree that is half built.
    if (!wanted)
      return { met: printAriaSnapshot(before) === printAriaSnapshot(nodes), received: 'a tree that keeps changing' };
    const matches = matchesAriaSnapshot(wanted, nodes);
    if (isNot && !matches) assertMismatchIsKnown(wanted, nodes);
    return { met: matches !== isNot, received: matches ? 'a tree that matches' : 'a tree that differs' };
  });
  if (result.met && wanted) return { ...PASSED, pass: !isNot };

  const actual = printAriaSnapshot(last);
  if (wanted ? mayReplace && result.observed : canWrite && result.met) return update(run, baseline, source, actual);
  const details = !result.observed || isNot ? [] : wanted ? describeDiff(wanted, last) : ['', 'The tree is:', actual];
  const what = `${isNot ? 'not ' : ''}${baseline?.file ?? (isMissing ? 'a snapshot, not an empty text' : 'the snapshot')}`;
  const shown = result.met ? { ...result, received: 'the tree below, to paste into the test' } : result;
  return { pass: isNot, message: () => failure(spec.name, what, shown, details) };
}

function parse(test: SnapshotTest, source: string, file: string | undefined, mayReplace: boolean) {
  const { children = 'contain' } = test.snapshotDefaults.toMatchAriaSnapshot ?? {};
  checkArgument('expect.toMatchAriaSnapshot.children', children, Rule.oneOf(CHILDREN_MODES));
  try {
    return { mode: children, ...parseAriaSnapshot(loadYaml(), source, file) };
  } catch (error) {
    // A slip in a snapshot that someone wrote is theirs to fix, unless all are to be written anew.
    if (mayReplace && test.updateSnapshots === 'all') return undefined;
    throw error;
  }
}

function describeDiff(wanted: AriaList, nodes: AriaNode[]): string[] {
  // The diff tries the snapshot's regular expressions on more names than the match did.
  return runAtMost(
    DIFF_TIME,
    () => ['', '- Expected', '+ Received', '', ...diffAriaSnapshot(wanted, nodes)],
    () => ['', 'Working out the difference took too long.'],
  );
}

function update(run: MatcherRun, baseline: Baseline | undefined, source: string, actual: string): SnapshotResult {
  // An update must not turn a strict snapshot into a partial one.
  const strictness = /^\s*(- \/children: (?:deep-)?equal)\s/.exec(source)?.[1];
  const text = strictness ? `${strictness}\n${actual}` : actual;
  const isMissing = source.trim() === '';
  if (baseline) {
    if (isMissing) baseline.create(`${text}\n`);
    else if (source.replaceAll('\r\n', '\n').trim() !== text) baseline.replace(`${text}\n`);
    return isMissing ? WROTE_BASELINE : PASSED;
  }
  if (isMissing && run.test.updateSnapshots === 'default')
    run.failSoftly(invalid('A snapshot is not provided, generating new baseline.'));
  // The app's text must stay text in a template literal, and must not hold the runner's mark for indentation.
  const escaped = text.replace(/[\\`]|\$(?=\{)/g, '\\$&').replaceAll('{indent}', '{indent\\x7d');
  const lines = escaped.split('\n').map((line) => `{indent}  ${line}\n`);
  return { ...(isMissing ? WROTE_BASELINE : PASSED), suggestedRebaseline: `\`\n${lines.join('')}{indent}\`` };
}
