/** A line for each test, then the failures and the totals. In a terminal, the running tests show below. */
import { typedTexts } from '@paneproof/model';
import type { FullConfig } from '../config/types.js';
import type { TestResult } from '../results.js';
import { isUnexpected, type Outcome, type Run, type TestCase, withOutcome } from '../run/outcome.js';
import { formatFailure, formatRunError, formatTitle } from './failure.js';
import { LiveLines } from './live-lines.js';
import { counted, formatTime, indent, oneLine, paint } from './terminal.js';

const TOTALS = [
  { outcome: 'unexpected', word: 'failed', style: 'red', named: true },
  { outcome: 'interrupted', word: 'interrupted', style: 'yellow', named: true },
  { outcome: 'flaky', word: 'flaky', style: 'yellow', named: true },
  { outcome: 'skipped', word: 'skipped', style: 'yellow', named: false },
  { outcome: 'didNotRun', word: 'did not run', style: 'yellow', named: false },
  { outcome: 'expected', word: 'passed', style: 'green', named: false },
] as const satisfies { outcome: Outcome; [more: string]: unknown }[];

export class ListReporter {
  readonly #config: FullConfig;
  readonly #screen = new LiveLines(process.stdout);
  /** Each with its latest step. */
  readonly #running = new Map<TestCase, string>();
  readonly #done = new Set<TestCase>();
  #total = 0;

  constructor(config: FullConfig) {
    this.#config = config;
  }

  /** Called only if there are tests to run. */
  onBegin({ tests }: Run, workers: number): void {
    const { shard } = this.#config;
    const part = shard ? `, shard ${shard.current} of ${shard.total}` : '';
    this.#total = tests.length;
    this.#screen.printLine(`\nRunning ${counted(tests.length, 'test')} using ${counted(workers, 'worker')}${part}\n`);
  }

  onTestBegin(test: TestCase): void {
    this.onStep(test, '');
  }

  onStep(test: TestCase, title: string): void {
    this.#running.set(test, typedTexts.redact(title));
    this.#showRunning();
  }

  onOutput(stream: 'stdout' | 'stderr', text: string): void {
    if (!this.#config.quiet) this.#screen.print(text, process[stream]);
  }

  /** Called again for a result that a late error has changed. */
  onTestEnd(test: TestCase, result: TestResult): void {
    const title = formatTitle(test) + (result.retry > 0 ? ` (retry #${result.retry})` : '');
    const time = paint('dim', `(${formatTime(result.duration)})`);
    this.#running.delete(test);
    this.#done.add(test);
    this.#showRunning();
    if (isUnexpected(result)) this.#screen.printLine(`  ${paint('red', `✘ ${title}`)} ${time}`);
    else if (result.status === result.expectedStatus && result.status !== 'skipped')
      this.#screen.printLine(`  ${paint('green', '✓')} ${title} ${time}`);
    else this.#screen.printLine(`  ${paint('cyan', `- ${title}`)}`);
  }

  onEnd(run: Run): void {
    const failures = withOutcome(run.tests, 'unexpected', 'interrupted', 'flaky').map(
      (test, index) => `${paint('red', `${index + 1}) ${formatTitle(test)}`)}\n\n${indent(formatFailure(test), 2)}`,
    );
    const sections = [...failures, ...run.errors.map(formatRunError), formatTotals(run)];
    this.#screen.show([]);
    this.#screen.printLine(`\n${indent(sections.join('\n\n'), 2)}`);
  }

  #showRunning(): void {
    const lines = [...this.#running].map(
      ([test, step]) => `    ${oneLine([...test.titles, step].filter(Boolean).join(' › '))}`,
    );
    this.#screen.show([...lines, `  ${this.#done.size} of ${this.#total} done`]);
  }
}

export function formatTotals({ tests, errors, duration }: Run): string {
  const lines = TOTALS.flatMap(({ outcome, word, style, named }) => {
    const found = withOutcome(tests, outcome);
    const names = named ? found.map((test) => `  ${formatTitle(test)}`) : [];
    return found.length === 0 ? [] : [`${found.length} ${word}`, ...names].map((line) => paint(style, line));
  });
  if (errors.length > 0) lines.push(paint('red', `${counted(errors.length, 'error')} outside any test`));
  return `${lines.join('\n') || 'No tests to run'} ${paint('dim', `(${formatTime(duration)})`)}`;
}

/** What `--list` prints. */
export function printListing({ tests, errors }: Run): void {
  const files = new Set(tests.map(({ file }) => file));
  const total = `Total: ${counted(tests.length, 'test')} in ${counted(files.size, 'file')}`;
  process.stdout.write(`${['Listing tests:', ...tests.map((test) => `  ${formatTitle(test)}`), total].join('\n')}\n`);
  for (const error of errors) process.stderr.write(`\n${formatRunError(error)}\n`);
}
