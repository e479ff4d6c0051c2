import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Desktop } from '@paneproof/engine';
import { messageOf, typedTexts } from '@paneproof/model';
import {
  describeWriteError,
  type Outcome,
  type Recorder,
  removeIfEmpty,
  removeTrace,
  startRecorder,
  type TestAttachment,
} from '@paneproof/trace';
import { attachArtifacts } from './artifacts.js';
import type { SnapshotTest } from './snapshots/snapshot-test.js';

/** The name of a trace's folder, and of its attachment. */
export const TRACE_NAME = 'desktop-trace';

/** What a runner tells about a test that is traced. */
export interface TracedTest {
  project: string;
  retry: number;
  /** It need not exist yet. */
  outputDir: string;
  attachments: readonly TestAttachment[];
  outcome(): Outcome;
  /** Says something in the report, without failing the test. */
  annotate(annotation: { type: string; description: string }): void;
  /** Called as a trace starts, for a runner that can report it although the worker dies. */
  onTraceStart?(dir: string): void;
  /** Puts a finished trace into the report. */
  attachTrace(dir: string): Promise<void> | void;
}

/** What is kept of one test: its trace, and a last look at each app. None of it can fail the test. */
export class TestRecord {
  readonly #desktop: Desktop;
  readonly #test: TracedTest & SnapshotTest;
  readonly #hadFolder: boolean;
  #recorder: Recorder | undefined;
  #looking: Promise<void> | undefined;

  constructor(desktop: Desktop, test: TracedTest & SnapshotTest) {
    this.#desktop = desktop;
    this.#test = test;
    this.#hadFolder = existsSync(test.outputDir);
  }

  async start({ defersSnapshots }: { defersSnapshots: boolean }): Promise<void> {
    const { project, titles, retry, outputDir, attachments } = this.#test;
    const title = [...(project ? [`[${project}]`] : []), ...titles].join(' › ') + (retry ? ` (retry #${retry})` : '');
    const onFailure = (message: string): void => this.#warn(message);
    try {
      const options = { dir: freeFolder(outputDir), title, attachments, defersSnapshots, onFailure };
      this.#recorder = await startRecorder(this.#desktop, options);
      this.#test.onTraceStart?.(options.dir);
    } catch (error) {
      this.#warn(`This test has no trace: ${messageOf(error)}.`);
    }
  }

  /** Takes the last pictures, before the apps are closed. The trace stays open for what closing them brings. */
  lookAtApps(): Promise<void> {
    this.#looking ??= (async () => {
      await this.#recorder?.finishSteps(this.#test.outcome());
      await attachArtifacts(this.#desktop, this.#test).catch(this.#notAttached("The app's last state"));
    })();
    return this.#looking;
  }

  /** Takes no more pictures of a test that has passed so far. */
  pause(): void {
    this.#recorder?.pause();
  }

  async keep(): Promise<void> {
    const recorder = this.#recorder;
    await this.lookAtApps();
    await recorder?.stop(this.#test.outcome());
    if (recorder && existsSync(recorder.dir))
      await (async () => this.#test.attachTrace(recorder.dir))().catch(this.#notAttached('The trace'));
  }

  discard(): void {
    if (!this.#recorder) return;
    this.#recorder.abandon();
    try {
      removeTrace(this.#recorder.dir);
      if (!this.#hadFolder) removeIfEmpty(this.#test.outputDir);
    } catch (error) {
      this.#warn(`The trace could not be removed: ${messageOf(error)}.`);
    }
  }

  #notAttached(what: string): (error: unknown) => void {
    return (error) => this.#warn(`${what} is not attached, because ${describeWriteError(error)}.`);
  }

  #warn(text: string): void {
    const message = typedTexts.redact(text);
    this.#test.annotate({ type: 'warning', description: message });
    console.warn(`paneproof: ${message}`);
  }
}

/** A `beforeAll` hook that asks for the desktop shares its folder with the first test. */
function freeFolder(outputDir: string): string {
  for (let count = 1; ; count++) {
    const dir = path.join(outputDir, count > 1 ? `${TRACE_NAME}-${count}` : TRACE_NAME);
    if (!existsSync(dir)) return dir;
  }
}
