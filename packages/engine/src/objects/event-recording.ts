import { Rule } from '../arguments.js';
import { runStep, Step } from '../calls/step.js';
import type { Target } from '../context.js';
import { type AppEvent, EVENT_TYPES, type RecordedEvents } from '../events/app-event.js';
import { Recorder } from '../events/recorder.js';
import type { TimeoutOptions } from '../options.js';

export interface RecordEventsOptions extends TimeoutOptions {
  /** How many events are kept between two drains; past that, the oldest are dropped. Defaults to 1,000. */
  limit?: number;
  /** The types to keep. Defaults to all. */
  types?: readonly AppEvent['type'][];
}

export function recordEvents(target: Target, options: RecordEventsOptions | undefined): Promise<EventRecording> {
  const rules = { limit: Rule.count, types: Rule.listOf(Rule.oneOf(EVENT_TYPES)) };
  const spec = Step.read('app.recordEvents', 'Record events of', rules);
  return runStep(
    target,
    spec,
    options,
    async (call) => new EventRecording(target, await Recorder.start(call, target.app, options)),
  );
}

/** Gathers an app's events until it is stopped, or the app ends or restarts. */
export class EventRecording {
  readonly #target: Target;
  readonly #recorder: Recorder;

  constructor(target: Target, recorder: Recorder) {
    this.#target = target;
    this.#recorder = recorder;
  }

  /** Takes out what has happened since the start or the last drain, and goes on recording. */
  async drain(options?: TimeoutOptions): Promise<RecordedEvents> {
    await this.#catchUp('drain', 'Drain events of', options);
    return this.#recorder.take();
  }

  /** Drains for the last time. If that fails, as on a frozen app, `drain` still gives what was gathered before. */
  async stop(options?: TimeoutOptions): Promise<RecordedEvents> {
    try {
      await this.#catchUp('stop', 'Stop recording events of', options);
    } finally {
      this.#recorder.stop();
    }
    return this.#recorder.take();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#recorder.stop();
  }

  async #catchUp(method: string, verb: string, options: TimeoutOptions | undefined): Promise<void> {
    if (this.#recorder.isStopped) return;
    const spec = Step.read(`recording.${method}`, verb);
    await runStep(this.#target, spec, options, (call) => this.#recorder.catchUp(call));
  }
}
