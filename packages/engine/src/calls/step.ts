import { abortable, debugLog, PaneproofError, typedTexts } from '@paneproof/model';
import { checkOptions, type OptionRules, oneOf, timeoutRule } from '../arguments.js';
import { type AppContext, type DesktopContext, INPUT_MODES, type InputMode } from '../context.js';
import { Call, type CallOptions, type CallReport, type Delivery } from './call.js';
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
  const { desktop, app, kind, api, options } = spec;
  const title = typedTexts.redact(spec.title);
  const selector = spec.selector && typedTexts.redact(spec.selector);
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
    checkOptions(options, { timeout: timeoutRule, ...spec.rules });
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
