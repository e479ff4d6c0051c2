import {
  type GeneratedTest,
  joinTest,
  messageOf,
  printStatements,
  printTestParts,
  type RecordedInput,
  type Runner,
  type Statement,
  type UserInput,
} from '@paneproof/model';
import type { RecordingStatus } from '@paneproof/viewer';
import type { LiveApp } from '../live/live-app.js';
import type { Reading } from '../live/reading.js';
import { writeOutFile } from './out-file.js';
import { Recorder } from './recorder.js';
import { Script } from './script.js';

export interface RecordingOptions {
  /** Absent where only statements are wanted, for a test that exists. */
  test?: Omit<GeneratedTest, 'statements'>;
  file?: string;
}

/** The test that is being recorded, and its file. It outlasts the app. */
export class Recording {
  readonly #options: RecordingOptions;
  readonly #onChange: () => void;
  readonly #script = new Script();
  #recorder: Recorder | undefined;
  #listening = new AbortController();
  /** When we last acted ourselves. What is recorded from then is our own input. */
  #acting = { from: 0, to: 0 };
  #saved: string | undefined;
  #problem: string | undefined;

  constructor(options: RecordingOptions, onChange: () => void) {
    this.#options = { ...options };
    this.#onChange = onChange;
  }

  get isOn(): boolean {
    return this.#recorder !== undefined;
  }

  get isEmpty(): boolean {
    return this.#script.entries.length === 0;
  }

  get source(): string {
    return joinTest(this.status.code);
  }

  /** Whether its file holds all of it. */
  get isSaved(): boolean {
    return this.#saved === this.source;
  }

  get status(): RecordingStatus {
    const { test, file } = this.#options;
    const { entries } = this.#script;
    const statements = entries.map(({ statement }) => statement);
    const code = test ? printTestParts({ ...test, statements }) : printStatements(statements);
    const ids = entries.map(({ id }) => id);
    return { isOn: this.isOn, runner: test?.runner, file, code, ids, problem: this.#problem };
  }

  /** Resolves once no input will be missed. */
  async start(live: LiveApp): Promise<void> {
    await this.stop();
    await live.trees.since(performance.now());
    const { driver, closed } = live.context.desktop;
    const doubleClickTime = await driver.input.doubleClickTime(closed);
    const recorder = new Recorder(live, this.#script, doubleClickTime, () => this.changed());
    this.#listening = new AbortController();
    if (!driver.isPrivate && !live.ended) {
      const onInput = (input: RecordedInput): void => {
        if (input.time < this.#acting.from || input.time > this.#acting.to) recorder.recordInput(input);
      };
      await live.context.run.subscribe('input', onInput, this.#listening.signal);
    }
    this.#recorder = recorder;
    this.changed();
  }

  async stop(): Promise<void> {
    const recorder = this.#recorder;
    this.#listening.abort();
    this.#recorder = undefined;
    await recorder?.finish(() => {});
  }

  /** To be called when the app has been read, or has ended. */
  notice(): void {
    this.#recorder?.notice();
    this.#save();
  }

  /** Sends input to the app, and records it if the recording is on. */
  async send(input: UserInput | undefined, deliver: () => Promise<unknown>): Promise<void> {
    await (this.#recorder ? this.#recorder.send(input, deliver) : deliver());
  }

  /** Runs `work` after all input so far, and adds its statement: `always`, or only while the recording is on. */
  async add(live: LiveApp, work: (reading: Reading | undefined) => Promise<Statement>, { always = false } = {}) {
    const { isOn } = this;
    const run = async (reading: Reading | undefined): Promise<void> => {
      this.#acting = { from: Date.now(), to: Number.POSITIVE_INFINITY };
      try {
        const statement = await work(reading);
        if (isOn || always) this.#script.add(statement);
      } finally {
        this.#acting.to = Date.now();
      }
    };
    await (this.#recorder ? this.#recorder.finish(run) : run(await live.trees.since(performance.now())));
    this.changed();
  }

  async remove(id: number): Promise<void> {
    const remove = (): void => this.#script.remove(id);
    await (this.#recorder ? this.#recorder.finish(remove) : remove());
    this.changed();
  }

  setRunner(runner: Runner): void {
    const { test } = this.#options;
    this.#options.test = test && { ...test, runner };
    this.changed();
  }

  changed(): void {
    this.#save();
    this.#onChange();
  }

  /** A file that cannot be written is tried again at the next change, and the page still has the test. */
  #save(): void {
    const { file } = this.#options;
    // Until there is something to keep, a file that is to be replaced stays as it is.
    if (file === undefined || this.isSaved || (this.isEmpty && this.#saved === undefined)) return;
    const { source } = this;
    try {
      writeOutFile(file, source);
      [this.#saved, this.#problem] = [source, undefined];
    } catch (error) {
      this.#problem = messageOf(error);
    }
  }
}
