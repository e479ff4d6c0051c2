import { abortable, PaneproofError } from '@paneproof/model';
import { checkOptions, type OptionRules, oneOf, timeoutRule } from '../arguments.js';
import { type AppContext, type DesktopContext, INPUT_MODES, type InputMode } from '../context.js';
import { Call, type Delivery } from './call.js';
import { captureCallSite, type Location, pointAt } from './call-site.js';

/** One call of the public API, as reports and traces see it. It holds nothing that was typed. */
export interface Step {
  kind: 'action' | 'read' | 'assertion';
  /** Such as `locator.click`. */
  api: string;
  /** Such as `Click button:Save`. */
  title: string;
  selector: string | undefined;
  location: Location | undefined;
  /** Never rejects. */
  finished: Promise<StepResult>;
}

export interface StepResult {
  error: Error | undefined;
  log: string[];
  delivery: Delivery | undefined;
}

/** Called as a step starts, synchronously inside the user's call. */
export type StepListener = (step: Step) => void;

export interface StepSpec {
  desktop: DesktopContext;
  app?: AppContext;
  kind: Step['kind'];
  api: string;
  title: string;
  selector?: string;
  /** What the user passed. */
  options?: { timeout?: number; input?: InputMode };
  /** The options that this call takes beside `timeout`. */
  rules?: OptionRules;
  defaultTimeout?: number;
}

export const INPUT_RULES: OptionRules = { input: oneOf(INPUT_MODES) };

/** Runs a public call as a step: one deadline, one event, and an error that points at the user's line. */
export async function runStep<T>(spec: StepSpec, body: (call: Call) => Promise<T>): Promise<T> {
  const { desktop, app, kind, api, title, selector, options } = spec;
  const site = captureCallSite();
  let finish = (_result: StepResult): void => {};
  const finished = new Promise<StepResult>((resolve) => {
    finish = resolve;
  });
  for (const listener of desktop.listeners) listener({ kind, api, title, selector, location: site.location, finished });

  let call: Call | undefined;
  let error: Error | undefined;
  try {
    checkOptions(options, { timeout: timeoutRule, ...spec.rules });
    const timeout = options?.timeout ?? spec.defaultTimeout ?? desktop.timeout;
    call = new Call({ desktop, app, timeout, input: options?.input ?? desktop.input, waitingFor: selector || api });
    call.signal.throwIfAborted();
    return await abortable(body(call), call.signal);
  } catch (thrown) {
    error = forTheUser(thrown, api, call);
    throw error instanceof PaneproofError ? pointAt(error, site) : error;
  } finally {
    call?.end();
    finish({ error, log: call?.log.lines() ?? [], delivery: call?.delivery });
  }
}

function forTheUser(thrown: unknown, api: string, call: Call | undefined): Error {
  if (!(thrown instanceof PaneproofError)) return thrown instanceof Error ? thrown : new Error(String(thrown));
  const retry = call?.delivery ? 'unsafe' : thrown.retry;
  return new PaneproofError(thrown.code, `${api}: ${thrown.message}`, { retry, cause: thrown.cause });
}
