import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import {
  type AppContext,
  appsOf,
  borrowDesktop,
  contextOf,
  type Desktop,
  type Step,
  type StepObserver,
  type StepResult,
  shareApp,
  targetOf,
} from '@paneproof/engine';
import { type AppDriver, decodeText, type Location, redactSource, typedTexts, unlessFails } from '@paneproof/model';
import type { DebugMove, DebugStatus, DebugStep } from '@paneproof/viewer';
import pLimit from 'p-limit';
import { Alarm } from '../live/alarm.js';
import { type Controls, LiveStage } from '../live/live-stage.js';
import { serveStage } from '../live/serve.js';

/** A step's log grows without an event. */
const LOG_INTERVAL = 250;
const MOST_STEPS = 200;

export interface DebuggedTest {
  title: string;
  /** Whether the step that is starting may be stopped at: not where something else counts the time. */
  mayStop(): boolean;
  /** Turns off the timeout of the test or hook that is running. */
  liftTimeout(): void;
}

interface Shown extends Omit<DebugStep, 'log'> {
  step: Step;
}

/** Stops one worker's tests before each step and at a failure, and shows them in the inspector. */
export class Debugger implements Controls {
  readonly #stage: LiveStage = new LiveStage({}, this);
  readonly #moved = new Alarm();
  #test: (DebuggedTest & { desktop: Desktop }) | undefined;
  #steps: Shown[] = [];
  #count = 0;
  #isStepping = true;
  #stop: { location?: Location; error?: string } | undefined;
  /** Steps that start together stop one after the other. */
  readonly #queue = pLimit(1);
  #shownDriver: AppDriver | undefined;
  #shownError: string | undefined;
  #source: { file: string; version: number; lines: string[] } | undefined;

  /** Resolves to the page's address. */
  async serve(port: number | undefined): Promise<string> {
    return (await serveStage(this.#stage, port)).url;
  }

  get status(): DebugStatus {
    const stop = this.#stop;
    const location = stop?.location ?? this.#steps.at(-1)?.location;
    const steps = this.#steps.map(({ step, ...shown }) => ({ ...shown, log: step.progress().log }));
    return {
      test: this.#test?.title ?? '',
      state: !this.#test ? 'idle' : !stop ? 'running' : stop.error === undefined ? 'paused' : 'failed',
      steps: typedTexts.redactData(steps, new Set(['status', 'location'])),
      error: stop?.error && typedTexts.redact(stop.error),
      source: location && { location, lines: this.#linesOf(location.file) },
    };
  }

  async move(move: DebugMove): Promise<void> {
    if (move === 'giveUp') {
      for (const { step, status } of this.#steps) if (status === 'running') step.giveUp();
      return;
    }
    this.#isStepping = move !== 'resume';
    if (move === 'pause') return;
    // The test's own input is not to be recorded.
    await this.#stage.record(false);
    this.#stop = undefined;
    this.#moved.ring();
    this.#stage.announce();
  }

  /** Follows a test. The returned function is called at its end, with its failure, and resolves when it may be cleared up. */
  begin(desktop: Desktop, test: DebuggedTest): (failure?: { message: string; location?: Location }) => Promise<void> {
    this.#test = { ...test, desktop };
    [this.#steps, this.#isStepping, this.#shownError] = [[], true, undefined];
    const { observers } = contextOf(desktop);
    const observer: StepObserver = {
      beforeStep: (step) => this.#before(step),
      beforeAction: async () => {},
      afterStep: (step, result) => this.#after(step, result),
    };
    observers.add(observer);
    const ticking = setInterval(() => this.#stage.announce(), LOG_INTERVAL).unref();
    return async (failure) => {
      observers.delete(observer);
      if (failure && this.#shownError === undefined)
        await this.#halt({ location: failure.location, error: stripVTControlCharacters(failure.message) });
      clearInterval(ticking);
      await this.#stage.record(false);
      this.#test = this.#stop = this.#shownDriver = undefined;
      this.#stage.show(undefined);
    };
  }

  async #before(step: Step): Promise<void> {
    const { title, selector, location } = step;
    // What a fixture of ours does has no place in the test's source, and a step inside another is on that one's time.
    if (!location || !this.#test?.mayStop() || this.#steps.some(({ status }) => status === 'running')) return;
    this.#test.liftTimeout();
    const shown: Shown = { step, id: ++this.#count, title, selector, location, status: 'paused' };
    this.#steps = [...this.#steps.slice(1 - MOST_STEPS), shown];
    this.#shownError = undefined;
    this.#show(step.app);
    await this.#queue(() => (this.#isStepping ? this.#halt({ location }) : undefined));
    shown.status = 'running';
    this.#stage.announce();
  }

  async #after(step: Step, { error, failure, app }: StepResult): Promise<void> {
    const shown = this.#steps.find((each) => each.step === step);
    if (app || shown) this.#show(app ?? step.app);
    if (!shown) return;
    const message = error?.message ?? failure;
    shown.status = message === undefined ? 'passed' : 'failed';
    this.#stage.announce();
    if (message === undefined) return;
    this.#shownError = message;
    await this.#queue(() => this.#halt({ location: step.location, error: message }));
  }

  /** Resolves when the user goes on, or the test is torn down. */
  async #halt(stop: { location?: Location; error?: string }): Promise<void> {
    const closed = this.#test && contextOf(this.#test.desktop).closed;
    if (!closed) return;
    this.#stop = stop;
    this.#stage.announce();
    while (this.#stop === stop && !closed.aborted) await this.#moved.wait(Number.POSITIVE_INFINITY, closed);
  }

  /** The inspector uses the app through a desktop of its own, so that what it does is no step of the test. */
  #show(context: AppContext | undefined): void {
    if (!this.#test || !context?.isRunning || context.driver === this.#shownDriver) return;
    const { app } = appsOf(this.#test.desktop).find((each) => targetOf(each.app, 'the app').app === context) ?? {};
    if (!app) return;
    this.#shownDriver = context.driver;
    const { input, allowFocus } = contextOf(this.#test.desktop);
    const desktop = borrowDesktop(this.#test.desktop, { input, allowFocus });
    this.#stage.show({ desktop, app: shareApp(app, desktop) });
  }

  #linesOf(file: string): string[] {
    const { version } = typedTexts;
    if (this.#source?.file !== file || this.#source.version !== version)
      this.#source = { file, version, lines: redactSource(readSource(file), typedTexts).split(/\r\n?|\n/) };
    return this.#source.lines;
  }
}

function readSource(file: string): string {
  return unlessFails('reading a source file', () => decodeText(readFileSync(file), file)) ?? '';
}
