/** Runs commands on one desktop, one at a time, and keeps what lasts between them. */

import path from 'node:path';
import { closeIgnoringCrashes, type Desktop, type Step, withPermissions } from '@paneproof/engine';
import { PaneproofError } from '@paneproof/model';
import pLimit from 'p-limit';
import { Apps, type Launches } from './apps.js';
import { Checkpoints } from './checkpoints.js';
import type { CommonInput, Context, Result } from './command.js';
import { heldMemories, type Memories } from './memory.js';
import { Refs } from './refs.js';
import { failed, type Reply, succeeded } from './reply.js';
import { checkRequest, type Request } from './request.js';
import { traced } from './tracing.js';

/** What is known of who sent a request. */
export interface Caller {
  /** Aborts when the answer is no longer wanted. */
  signal?: AbortSignal;
  /** What relative paths start from. */
  cwd?: string;
  /** For the common fields that the request leaves out. */
  defaults?: CommonInput;
}

/** Answers requests: a workbench, or a client of a session's workbench. */
export interface Service {
  /** It never rejects. */
  handle(command: unknown, input: unknown, caller?: Caller): Promise<Reply>;
  close(): Promise<void>;
}

/** One request's hold on the desktop, which the commands that it calls share. */
interface Turn {
  signal: AbortSignal;
  cwd: string;
  end(): void;
  /** The folder that it is being traced into. */
  trace?: string;
  isUntraced?: boolean;
}

export class Workbench implements Service {
  readonly #desktop: Desktop;
  readonly #launches: Launches = {};
  readonly #memories: Memories;
  readonly #queue = pLimit(1);

  /** It owns the desktop from now on. */
  constructor(desktop: Desktop, memories = heldMemories()) {
    this.#desktop = desktop;
    this.#memories = memories;
  }

  async handle(command: unknown, input: unknown, caller: Caller = {}): Promise<Reply> {
    const cancel = new AbortController();
    const onGone = (): void => cancel.abort(new PaneproofError('TIMEOUT', 'the caller has stopped waiting'));
    if (caller.signal?.aborted) onGone();
    caller.signal?.addEventListener('abort', onGone);
    let turn: Turn | undefined;
    try {
      const request = checkRequest(command, input);
      turn = { signal: cancel.signal, cwd: caller.cwd ?? process.cwd(), end: await this.#waitForTurn() };
      return succeeded(await this.#run(request, caller.defaults ?? {}, turn));
    } catch (error) {
      return failed(error);
    } finally {
      caller.signal?.removeEventListener('abort', onGone);
      turn?.end();
    }
  }

  close(): Promise<void> {
    return closeIgnoringCrashes(this.#desktop);
  }

  /** Resolves to the function that ends the turn. */
  #waitForTurn(): Promise<() => void> {
    return new Promise((start) => void this.#queue(() => new Promise<void>((end) => start(end))));
  }

  async #run({ command, input }: Request, inherited: CommonInput, turn: Turn): Promise<Result> {
    const { signal } = turn;
    signal.throwIfAborted();
    const common = {
      timeout: input.timeout ?? inherited.timeout,
      allow_focus: input.allow_focus ?? inherited.allow_focus ?? false,
      agent_id: input.agent_id ?? inherited.agent_id,
      trace: input.trace ?? inherited.trace,
    };
    const desktop = withPermissions(this.#desktop, { allowFocus: common.allow_focus, signal });
    const memory = this.#memories(common.agent_id ?? '');
    const context: Context = {
      desktop,
      apps: new Apps(desktop, this.#launches),
      refs: new Refs(memory),
      checkpoints: new Checkpoints(memory),
      memory,
      allowFocus: common.allow_focus,
      timeout: common.timeout,
      signal,
      resolvePath: (file) => path.resolve(turn.cwd, file),
      call: async (name, given) => this.#run(checkRequest(name, given), common, turn),
      untraced: (work) => {
        turn.isUntraced = true;
        return work().finally(() => {
          turn.isUntraced = false;
        });
      },
      aside: (work) => {
        turn.end();
        return work.finally(async () => {
          turn.end = await this.#waitForTurn();
        });
      },
    };
    const run = (): Promise<Result> => command.run({ ...input, ...common }, context);
    const dir = common.trace && context.resolvePath(common.trace);
    if (!dir || dir === turn.trace) return run();
    const outer = turn.trace;
    turn.trace = dir;
    const isOwn = (step: Step): boolean => step.desktop.signal === signal && !turn.isUntraced;
    return traced(desktop, { dir, command: command.name, isOwn }, run).finally(() => {
      turn.trace = outer;
    });
  }
}
