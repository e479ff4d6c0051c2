/** The HTML report: a folder that is whole by itself. */
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Location } from '@paneproof/engine';
import {
  checkReportFolder,
  openInBrowser,
  REPORT_FOLDER,
  REPORT_PAGE,
  type ReportOutcome,
  type ReportResult,
  type ReportStep,
  type ReportTest,
  ReportWriter,
} from '@paneproof/inspector';
import { invalid, messageOf, pastedPath, typedTexts } from '@paneproof/model';
import { type FullConfig, type HtmlOptions, OPEN_MODES } from '../config/types.js';
import type { StepRecord, TestResult } from '../results.js';
import { relativePath } from '../run/files.js';
import { type Outcome, outcomeOf, type Run, type TestCase } from '../run/outcome.js';
import { holds } from '../run/real-path.js';
import { codeFrame, errorsOf, formatError, formatRunError, shortPath, traceOf } from './failure.js';
import { oneLine, paint, withoutColor } from './terminal.js';

const OUTCOMES: Record<Outcome, ReportOutcome> = {
  expected: 'passed',
  unexpected: 'failed',
  flaky: 'flaky',
  interrupted: 'interrupted',
  skipped: 'skipped',
  didNotRun: 'skipped',
};

export class HtmlReporter {
  readonly #rootDir: string;
  readonly #folder: string;
  readonly #open: string;
  readonly #title: string;
  readonly #codeFrames = new Map<string, string | undefined>();

  /** Throws if the report has nowhere to go, so that no run is spent on it. */
  constructor(config: FullConfig, { outputFolder, open = 'on-failure', title = 'Test report' }: HtmlOptions = {}) {
    const { PANEPROOF_HTML_OUTPUT_DIR, PANEPROOF_HTML_OPEN } = process.env;
    this.#rootDir = config.rootDir;
    this.#folder = path.resolve(
      PANEPROOF_HTML_OUTPUT_DIR || outputFolder || path.join(config.configDir, REPORT_FOLDER),
    );
    this.#open = PANEPROOF_HTML_OPEN || open;
    this.#title = title;
    if (!OPEN_MODES.some((mode) => mode === this.#open))
      throw invalid(`PANEPROOF_HTML_OPEN must be one of ${OPEN_MODES.join(', ')}`);
    const clash = config.projects.find(({ outputDir }) => holds(this.#folder, outputDir));
    if (clash) {
      const problem = `the HTML report cannot go to ${this.#folder}, since tests write to ${clash.outputDir}`;
      throw invalid(`${problem}. Give the reporter a folder of its own.`);
    }
    checkReportFolder(this.#folder);
  }

  /** A report that cannot be written is said so, and leaves the run's verdict alone. */
  async onEnd(run: Run, hints: NodeJS.WriteStream): Promise<void> {
    // A mistyped filter must not cost the last report.
    if (run.tests.length === 0 && !run.errors.some(({ file, location }) => file || location)) return;
    try {
      await this.#write(run);
    } catch (error) {
      process.stderr.write(`paneproof: cannot write the HTML report to ${this.#folder}: ${messageOf(error)}\n`);
      return;
    }
    const folder = shortPath(this.#folder);
    const argument = folder === REPORT_FOLDER ? '' : ` ${pastedPath(folder, process.platform)}`;
    hints.write(`\n  To open the report: ${paint('cyan', oneLine(`npx paneproof show-report${argument}`))}\n`);
    const isWanted = this.#open === 'always' || (this.#open === 'on-failure' && run.status === 'failed');
    if (isWanted && process.stdin.isTTY && !process.env.CI)
      openInBrowser(pathToFileURL(path.join(this.#folder, REPORT_PAGE)).href);
  }

  async #write({ tests: cases, errors, startTime, duration }: Run): Promise<void> {
    const writer = await ReportWriter.start(this.#folder, (content, type) => typedTexts.redactContent(content, type));
    const tests: ReportTest[] = [];
    for (const test of cases) tests.push(await this.#testOf(test, writer));
    const texts = errors.map((error) => withoutColor(formatRunError(error)));
    await writer.writePage({ title: this.#title, startTime, duration, errors: texts, tests });
  }

  async #testOf(test: TestCase, writer: ReportWriter): Promise<ReportTest> {
    const { id, titles, tags, location, project, repeatEachIndex } = test;
    const results: ReportResult[] = [];
    for (const result of test.results) results.push(await this.#resultOf(result, writer));
    return {
      id,
      titles,
      tags: repeatEachIndex > 0 ? [...tags, `repeat #${repeatEachIndex}`] : tags,
      file: relativePath(this.#rootDir, location.file),
      line: location.line,
      project: project.name,
      annotations: (test.results.at(-1) ?? test).annotations,
      outcome: OUTCOMES[outcomeOf(test)],
      results,
    };
  }

  async #resultOf(result: TestResult, writer: ReportWriter): Promise<ReportResult> {
    const { status, duration, stdout, stderr } = result;
    const errors = errorsOf(result).map((error) => withoutColor(formatError(error)));
    const steps = result.steps.map((step) => this.#stepOf(step, errors.length > 0));
    const shown: ReportResult = { status, duration, stdout, stderr, errors, steps, attachments: [] };
    for (const attachment of result.attachments) {
      const { name, contentType } = attachment;
      const trace = traceOf(attachment);
      try {
        if (trace && !shown.trace) shown.trace = await writer.addTrace(trace);
        else shown.attachments.push(await writer.addAttachment(attachment));
      } catch (error) {
        shown.attachments.push({ name, contentType, problem: messageOf(error) });
      }
    }
    return shown;
  }

  /** Code frames are slow to make, so only a try that went wrong has them. */
  #stepOf({ title, location, duration, error, steps }: StepRecord, withCode: boolean): ReportStep {
    return {
      title,
      status: duration < 0 ? 'unfinished' : error ? 'failed' : 'passed',
      duration,
      place: location && `${relativePath(this.#rootDir, location.file)}:${location.line}`,
      codeFrame: withCode && location ? this.#codeFrame(location) : undefined,
      steps: steps.map((step) => this.#stepOf(step, withCode)),
    };
  }

  #codeFrame(location: Location): string | undefined {
    const key = JSON.stringify(location);
    if (!this.#codeFrames.has(key)) this.#codeFrames.set(key, withoutColor(codeFrame(location) ?? '') || undefined);
    return this.#codeFrames.get(key);
  }
}
