import { abortable, type Delivery, debugLog, PaneproofError, printSelector, typedTexts } from '@paneproof/model';
import { checkOptions, type OptionRules, Rule } from '../arguments.js';
import type { AppContext, DesktopContext, InputMode, Target } from '../context.js';
import { Call, type CallOptions, type CallReport } from './call.js';
import { captureCallSite, type Location, pointAt } from './call-site.js';
import { retry } from './retry.js';

/** One call of the public API, as reports and traces see it. It holds nothing that was typed. */
export interface Step {
  kind: 'action' | 'read' | 'assertion';
  /** Such as `locator.click`. */
  api: string;
  /** Such as `Click button:Save`. */
  title: string;
  selector: string | undefined;
  location: Location | undefined;
  desktop: DesktopContext;
  app: AppContext | undefined;
  /** What it has found and done so far. */
  progress(): StepResult;
  /** Brings its deadline forward to now. */
  giveUp(): void;
  /** Never rejects. */
  finished: Promise<StepResult>;
}

export interface StepResult extends CallReport {
  error: Error | undefined;
  log: string[];
  delivery: Delivery | undefined;
}

/** Called as a step starts, synchronously inside the user's call. */
export type StepListener = (step: Step) => void;

/** Looks at the app between steps. The call waits for it, so it keeps to a time of its own, and never rejects. */
export interface StepObserver {
  /** Holds the step back. Its time starts when this resolves. */
  beforeStep?(step: Step): Promise<void>;
  /** The step is about to change the app, and has this many milliseconds left. */
  beforeAction(step: Step, remaining: number): Promise<void>;
  /** The same, before it scrolls its element into view. */
  beforeScroll?(step: Step, remaining: number): Promise<void>;
  /** Its work has succeeded, and the elements that it found can still be read. */
  beforeEnd?(step: Step, report: CallReport): Promise<void>;
  afterStep(step: Step, result: StepResult): Promise<void>;
}

/** What kind of call a step is. */
export interface StepSpec extends Pick<Step, 'kind' | 'api'> {
  /** Starts its title, which the selector or the app's name ends. */
  verb: string;
  /** The options that it takes beside `timeout`. */
  rules?: OptionRules;
  defaultTimeout?: number;
}

function specOf(kind: Step['kind']) {
  return (api: string, verb: string, rules?: OptionRules, defaultTimeout?: number): StepSpec => ({
    kind,
    api,
    verb,
    rules,
    defaultTimeout,
  });
}

export const Step = { action: specOf('action'), read: specOf('read'), assertion: specOf('assertion') };

/** What a step is about: a locator, an app, or only the desktop. */
export type Scope = Pick<Target, 'desktop'> & Partial<Target>;
type StepOptions = { timeout?: number; input?: InputMode } | undefined;

/** A step that repeats `attempt` until that stops throwing `NotYet`. */
export function retryStep<T>(
  scope: Scope,
  spec: StepSpec,
  options: StepOptions,
  attempt: (call: Call) => Promise<T>,
): Promise<T> {
  return runStep(scope, spec, options, (call) => retry(call, () => attempt(call)));
}

/** Runs a public call as a step: one deadline, one event, and an error that points at the user's line. */
export async function runStep<T>(
  scope: Scope,
  spec: StepSpec,
  options: StepOptions,
  body: (call: Call) => Promise<T>,
): Promise<T> {
  const { desktop, app } = scope;
  const { kind, api, verb } = spec;
  const printed = printSelector(scope.selector ?? []);
  const title = typedTexts.redact(app ? `${verb} ${printed || app.name}` : verb);
  const selector = printed ? typedTexts.redact(printed) : undefined;
  const site = captureCallSite();
  let finish = (_result: StepResult): void => {};
  const finished = new Promise<StepResult>((resolve) => {
    finish = resolve;
  });
  let call: Call | undefined;
  let error: Error | undefined;
  const progress = (): StepResult => ({
    ...call?.report,
    error,
    log: call?.log.lines() ?? [],
    delivery: call?.delivery,
  });
  const location = desktop.listeners.size > 0 ? site.location : undefined;
  const step: Step = {
    kind,
    api,
    title,
    selector,
    location,
    desktop,
    app,
    progress,
    giveUp: () => call?.expire(),
    finished,
  };
  for (const listener of desktop.listeners) listener(step);
  const observers = [...desktop.observers];
  const observe: CallOptions['observe'] =
    observers.length > 0
      ? (when, remaining) => Promise.all(observers.map((observer) => observer[when]?.(step, remaining)))
      : undefined;

  debugLog('api', `=> ${title}`);
  try {
    for (const observer of observers) if (observer.beforeStep) await observer.beforeStep(step);
    checkOptions(options, { timeout: Rule.timeout, ...spec.rules });
    const timeout = options?.timeout ?? spec.defaultTimeout ?? desktop.timeout;
    const input = options?.input ?? desktop.input;
    call = new Call({ desktop, app, timeout, input, waitingFor: selector || api, observe });
    call.signal.throwIfAborted();
    const value = await abortable(body(call), call.signal);
    for (const observer of observers) await observer.beforeEnd?.(step, call.report);
    return value;
  } catch (thrown) {
    error = forTheUser(thrown, api, call);
    throw error instanceof PaneproofError ? pointAt(error, site) : error;
  } finally {
    call?.end();
    debugLog('api', `<= ${title} ${error || call?.report.failure ? 'failed' : 'succeeded'}`);
    const result = progress();
    finish(result);
    for (const observer of observers) await observer.afterStep(step, result);
  }
}

function forTheUser(thrown: unknown, api: string, call: Call | undefined): Error {
  if (!(thrown instanceof PaneproofError)) return thrown instanceof Error ? thrown : new Error(String(thrown));
  const retry = call?.delivery ? 'unsafe' : thrown.retry;
  return new PaneproofError(thrown.code, `${api}: ${thrown.message}`, { retry, cause: thrown.cause });
}
