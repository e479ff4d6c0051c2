/** One command's work on a goal: observe, ask, pass the answer through the gate, and perhaps act. */
import { abortable, hasCode, invalidFile, messageOf, PaneproofError, typedTexts } from '@paneproof/model';
import type { RunningApp } from '../apps.js';
import type { Context, Result } from '../command.js';
import { withExtra } from '../reply.js';
import { type Choice, ENDINGS, listChoices } from './choices.js';
import { checkAnswer, type Decider, loadDecider, type Question } from './decider.js';
import type { GoalInput } from './fields.js';
import { gate, type Verdict } from './gate.js';
import { type Observation, observe } from './observe.js';
import { digest, factOf, type Progress, statementOf } from './record.js';
import { typeSafeDecider } from './typesafe.js';

export interface Decision {
  verdict: Verdict;
  reason: string;
  /** What the decider chose, in words. */
  choice?: string;
  confidence?: number;
  risk?: number;
  /** The input with which `act` would carry it out; `text` names the caller's text that is its value. */
  action?: { action: string; app: number; target?: string; value?: string; values?: string[]; text?: string };
  /** How many possible actions there was no room to offer. */
  left_out?: number;
  acted: boolean;
}

const MEMORY = 'goals';
/** Of the goals that have been left unfinished, the newest are kept. */
const MOST_GOALS = 20;
const MOST_CHOICES = 750;
const DECIDER_TIMEOUT = 30_000;

export class Pursuit {
  readonly #context: Context;
  readonly #input: GoalInput;
  readonly #running: RunningApp;
  readonly #decider: Decider;
  #hasActed = false;
  /** As of the last decision. */
  last: { progress: Progress; seen: Observation; choice: Choice | undefined } | undefined;

  static async start(context: Context, input: GoalInput): Promise<Pursuit> {
    const decider =
      input.decider === 'typesafe'
        ? typeSafeDecider(process.env)
        : await loadDecider(context.resolvePath(input.decider));
    return new Pursuit(context, input, await context.apps.one(input.app), decider);
  }

  private constructor(context: Context, input: GoalInput, running: RunningApp, decider: Decider) {
    this.#context = context;
    this.#input = input;
    this.#running = running;
    this.#decider = decider;
  }

  async decide(): Promise<Decision> {
    const { goal, texts = {} } = this.#input;
    const { allowFocus } = this.#context;
    const seen = await observe(this.#context, this.#running, texts);
    const progress = this.#progress(seen);
    const all = listChoices(seen.windows, seen.index, { texts: Object.keys(texts), allowFocus });
    const offered = new Map(all.slice(0, MOST_CHOICES).map((choice, at) => [`a${at + 1}`, choice]));
    const choices = [
      ...[...offered].map(([id, { description }]) => ({ id, description: typedTexts.redact(description) })),
      ...Object.entries(ENDINGS).map(([id, description]) => ({ id, description })),
    ];
    const history = progress.taken.map(({ description }) => description);
    const question = { goal, app: this.#running.name, screen: seen.screen, history, choices };
    const answer = checkAnswer(await this.#ask(question), question);
    if (typeof answer === 'string') return { verdict: 'abort', reason: answer, acted: false };

    const choice = offered.get(answer.choice);
    this.last = { progress, seen, choice };
    const situation = choice && situationOf(seen, choice);
    const repeats = progress.taken.filter((each) => each.situation === situation).length;
    return {
      ...gate(answer, choice, repeats, this.#input),
      choice: typedTexts.redact(choice?.description ?? answer.choice),
      confidence: answer.confidence,
      risk: answer.risk,
      action: choice && this.#actionOf(choice, seen),
      left_out: all.length - offered.size || undefined,
      acted: false,
    };
  }

  /** Carries out the last decision, if the gate has let it through. */
  async act(decision: Decision): Promise<Decision> {
    const { choice, seen, progress } = this.last ?? {};
    if (decision.verdict !== 'act' || !decision.action || !choice || !seen || !progress) return decision;
    const { texts = {} } = this.#input;
    const { text, ...input } = decision.action;
    try {
      await this.#context.call('act', text === undefined ? input : { ...input, value: texts[text] });
    } catch (error) {
      if (!hasCode(error, 'STALE_REF') || error.retry !== 'safe') throw error;
      return { ...decision, verdict: 'wait', reason: 'the element went away while the decider was asked' };
    }
    this.#hasActed = true;
    const description = decision.choice ?? '';
    progress.taken.push({
      description,
      situation: situationOf(seen, choice),
      statement: statementOf(choice, seen, texts),
    });
    this.#context.memory.set(MEMORY, [...this.#otherGoals(), progress].slice(-MOST_GOALS));
    return { ...decision, acted: true };
  }

  /** Adds that a restore is due, if it has acted under a checkpoint. */
  report(result: Result<object>): Promise<Result<object>> | Result<object> {
    return this.#hasActed ? this.#context.checkpoints.under(this.#running.pid, async () => result) : result;
  }

  /** The next command for this goal starts afresh. */
  forget(): void {
    this.#context.memory.set(MEMORY, this.#otherGoals());
  }

  #progress(seen: Observation): Progress {
    const [{ goal }, { pid }] = [this.#input, this.#running];
    const kept = this.#context.memory.get<Progress[]>(MEMORY)?.find((each) => this.#isOwn(each));
    return kept ?? { goal, pid, start: seen.entries.map(factOf), taken: [] };
  }

  #otherGoals(): Progress[] {
    return this.#context.memory.get<Progress[]>(MEMORY)?.filter((each) => !this.#isOwn(each)) ?? [];
  }

  #isOwn({ goal, pid }: Progress): boolean {
    return goal === this.#input.goal && pid === this.#running.pid;
  }

  #actionOf({ action, element, text, value, path }: Choice, seen: Observation): Decision['action'] {
    const sheet = this.#context.refs.begin();
    const target = element && sheet.namer(this.#running, seen.index)(element).ref;
    sheet.keep();
    return { action, app: this.#running.pid, target, value, values: path, text };
  }

  async #ask(question: Question): Promise<unknown> {
    const { signal: cancelled, timeout = DECIDER_TIMEOUT } = this.#context;
    const asking = new AbortController();
    const onCancel = (): void => asking.abort(cancelled.reason);
    const late = new PaneproofError('TIMEOUT', `the decider did not answer within ${timeout} ms`);
    const timer = timeout > 0 ? setTimeout(() => asking.abort(late), timeout) : undefined;
    cancelled.throwIfAborted();
    cancelled.addEventListener('abort', onCancel);
    try {
      // It gets a copy, so that it cannot add to what was offered.
      const answering = (async () => this.#decider(structuredClone(question), { signal: asking.signal }))();
      return await this.#context.aside(abortable(answering, asking.signal));
    } catch (error) {
      if (error === late) throw withExtra(late, { suggestion: 'Give a longer timeout.' });
      if (error instanceof PaneproofError) throw error;
      const failure = invalidFile(`the decider failed: ${messageOf(error)}`);
      throw withExtra(failure, { suggestion: 'Fix the decider, and start the session anew if there is one.' });
    } finally {
      clearTimeout(timer);
      cancelled.removeEventListener('abort', onCancel);
    }
  }
}

function situationOf({ screen }: Observation, { description }: Choice): string {
  return digest([screen, description]);
}
