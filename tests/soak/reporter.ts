import { rmSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { Reporter, TestCase, TestError, TestResult } from '@playwright/test/reporter';
import { journal, readSettings } from './settings.ts';

export interface Outcome {
  title: string;
  /** Absent for an error outside any test. */
  form?: string;
  worker?: number;
  seconds: number;
  failure?: string;
}

const describe = ({ message, value }: TestError) => stripVTControlCharacters(message ?? String(value));

/** Writes down how each run ended. */
export default class OutcomeReporter implements Reporter {
  readonly #command = process.ppid;
  readonly #settings = readSettings();
  readonly #outcomes = journal<Outcome>(this.#settings.output, 'outcomes');

  printsToStdio(): boolean {
    return false;
  }

  /** The command holds the runner's input open, and the runner must not go on without it. */
  onBegin(): void {
    const stop = (): void => {
      // If the command was killed, nobody else removes the folder that it made for us.
      process.on(
        'exit',
        () => process.ppid !== this.#command && rmSync(this.#settings.temporary, { recursive: true, force: true }),
      );
      process.kill(process.pid, 'SIGINT');
    };
    process.stdin.on('end', stop).resume();
  }

  onTestEnd({ title, annotations }: TestCase, { status, errors, startTime, workerIndex }: TestResult): void {
    this.#outcomes.add({
      title,
      form: annotations.find(({ type }) => type === 'form')?.description,
      worker: workerIndex,
      // Playwright's own duration leaves out the launch.
      seconds: (Date.now() - startTime.getTime()) / 1000,
      failure: status === 'passed' ? undefined : errors.map(describe).join('\n') || status,
    });
  }

  onError(error: TestError): void {
    this.#outcomes.add({ title: 'outside any test', seconds: 0, failure: describe(error) });
  }
}
