/** A trace's events, sorted into what the page shows. */
import type {
  AttachmentEvent,
  EndEvent,
  ErrorEvent,
  ExitEvent,
  HeaderEvent,
  Location,
  MomentEvent,
  OutputEvent,
  ResultEvent,
  StepEvent,
  TraceEvent,
  WindowEvent,
} from '@paneproof/model';
import { firstLine, withoutColor } from '../widgets/format.js';

export type Side = 'Before' | 'After';
/** What stands in the middle of the page. */
export type View = Side | 'Comparison';

/** A call of the API, or an error of the test that came from no such call. */
export interface Step {
  /** Its place in the list, from 0. */
  index: number;
  title: string;
  status: 'passed' | 'failed' | 'unfinished';
  time: number;
  location?: Location;
  error?: string;
  call?: StepEvent;
  result?: ResultEvent;
  before?: MomentEvent;
  after?: MomentEvent;
  attachments: AttachmentEvent[];
}

/** A picture that differs from its app's last one, and the step that shows it. */
export interface Shot {
  snapshot: MomentEvent;
  step: Step;
  side: Side;
}

export class Timeline {
  header: HeaderEvent | undefined;
  status: EndEvent['status'] | 'unfinished' = 'unfinished';
  duration = 0;
  readonly steps: Step[] = [];
  readonly shots: Shot[] = [];
  readonly appNames = new Map<number, string>();
  readonly output: (OutputEvent | ExitEvent)[] = [];
  readonly windows: WindowEvent[] = [];
  readonly attachments: AttachmentEvent[] = [];
  readonly warnings: string[] = [];
  /** The known lines of each file, by number. */
  readonly sources = new Map<string, Map<number, string>>();

  readonly #byNumber = new Map<number, Step>();
  /** Each app's latest snapshot, and under `undefined` the latest of all. */
  readonly #latest = new Map<number | undefined, MomentEvent>();
  readonly #lastPictures = new Map<number, string>();
  /** The steps that the test's errors stand for. */
  readonly #culprits: Step[] = [];

  constructor(events: TraceEvent[]) {
    for (const event of events) {
      if ('time' in event) this.duration = Math.max(this.duration, event.time);
      this.#add(event);
    }
    for (const step of this.steps.filter(({ status }) => status === 'unfinished')) {
      const last = this.#latest.get(step.call?.app);
      if (last && last !== step.before) step.after ??= last;
    }
  }

  /** The step that made the test fail, else the one that it was killed in, else the first. */
  get openingStep(): Step | undefined {
    if (this.status === 'passed' || this.status === 'skipped') return this.steps[0];
    const last = (status: Step['status']): Step | undefined => this.steps.findLast((step) => step.status === status);
    const fallback = this.status === undefined ? this.steps[0] : this.steps.at(-1);
    return this.#culprits[0] ?? last('unfinished') ?? last('failed') ?? fallback;
  }

  /** The earlier action whose start is the last snapshot of the app before this step. */
  sinceOf(step: Step | undefined): Step | undefined {
    const number = step?.before?.before;
    return number === undefined || number === step?.call?.step ? undefined : this.#byNumber.get(number);
  }

  #add(event: TraceEvent): void {
    if (event.type === 'header') this.header = event;
    else if (event.type === 'app') this.appNames.set(event.app, event.name);
    else if (event.type === 'step') this.#addStep(event);
    else if (event.type === 'result') this.#addResult(event);
    else if (event.type === 'moment') this.#addSnapshot(event);
    else if (event.type === 'error') this.#addError(event);
    else if (event.type === 'output' || event.type === 'exit') this.output.push(event);
    else if (event.type === 'window') this.windows.push(event);
    else if (event.type === 'warning') this.warnings.push(event.message);
    else if (event.type === 'end') this.status = event.status;
    else if (event.type === 'attachment') {
      this.attachments.push(event);
      if (event.step !== undefined) this.#byNumber.get(event.step)?.attachments.push(event);
    } else if (event.type === 'source') {
      const lines = this.sources.get(event.file) ?? new Map<number, string>();
      for (const [offset, line] of event.lines.entries()) lines.set(event.firstLine + offset, line);
      this.sources.set(event.file, lines);
    }
  }

  #append(step: Omit<Step, 'index' | 'attachments'>): Step {
    const whole = { ...step, index: this.steps.length, attachments: [] };
    this.steps.push(whole);
    return whole;
  }

  #addStep(call: StepEvent): void {
    const { title, time, location } = call;
    const before = this.#latest.get(call.app);
    this.#byNumber.set(call.step, this.#append({ title, time, location, call, before, status: 'unfinished' }));
  }

  #addResult(result: ResultEvent): void {
    const step = this.#byNumber.get(result.step);
    if (step) Object.assign(step, { result, status: result.status, error: result.error?.message });
  }

  #addSnapshot(snapshot: MomentEvent): void {
    this.#latest.set(snapshot.app, snapshot).set(undefined, snapshot);
    const acting = snapshot.before === undefined ? undefined : this.#byNumber.get(snapshot.before);
    if (acting) acting.before = snapshot;
    const ended = snapshot.after.flatMap((number) => this.#byNumber.get(number) ?? []);
    for (const step of ended) step.after = snapshot;

    const step = acting ?? ended.at(-1);
    const picture = JSON.stringify(snapshot.image);
    if (!step || !snapshot.image?.length || this.#lastPictures.get(snapshot.app) === picture) return;
    this.#lastPictures.set(snapshot.app, picture);
    this.shots.push({ snapshot, step, side: acting ? 'Before' : 'After' });
  }

  /** An error that a step threw, or that cut a step short, is shown on that step. */
  #addError({ message, location, time }: ErrorEvent): void {
    const text = withoutColor(message);
    const calls = this.steps.filter((step) => step.call && step.status !== 'passed' && !this.#culprits.includes(step));
    const culprit =
      calls.findLast(({ error }) => error && text.includes(withoutColor(error).trim())) ??
      calls.findLast((step) => (location ? isSameLine(step.location, location) : step.status === 'unfinished')) ??
      this.#append({ title: firstLine(message), time, location, status: 'failed', after: this.#latest.get(undefined) });
    culprit.error = message;
    this.#culprits.push(culprit);
  }
}

function isSameLine(a: Location | undefined, b: Location | undefined): boolean {
  return a !== undefined && a.file === b?.file && a.line === b.line;
}
