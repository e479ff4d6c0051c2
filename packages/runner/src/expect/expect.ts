/** Playwright's additions to the `expect` package: messages, `soft`, `poll`, `toPass`, and matchers that stay local. */
import { createRequire } from 'node:module';
import { type CallSite, captureCallSite, checkArgument, checkOptions, pointAt, Rule } from '@paneproof/engine';
import { didYouMean, invalid, messageOf } from '@paneproof/model';
import { type DesktopMatchers, matchersFor, withoutStops } from '@paneproof/testkit';
import type { MatcherContext } from 'expect';
import { RETRY_RULES } from '../config/check.js';
import { Skip } from '../worker/attempt.js';
import { currentAttempt, owningAttempt } from '../worker/current.js';
import { keepTrying } from './retry.js';
import type { CustomMatcher, Expect, RetryOptions } from './types.js';

// To import it, Node would first scan all its source for names, in every worker.
const { expect: library, JestAssertionError } = createRequire(import.meta.url)('expect') as typeof import('expect');

const ASSERTION_TIMEOUT = 5000;
const MODIFIERS = ['not', 'resolves', 'rejects'];

interface Settings {
  matchers: Record<string, CustomMatcher>;
  message?: string;
  timeout?: number;
  soft?: boolean;
  /** Set where the subject is a function to poll. */
  poll?: RetryOptions;
}

/** One assertion, as in `expect(subject).resolves.not.name(...args)`. */
interface Assertion {
  subject: unknown;
  modifiers: string[];
  name: string;
  args: unknown[];
}

// The library has one table of matchers for all. Ours go through this entry, so that `extend` changes no other `expect`.
library.extend({
  customMatcher(this: MatcherContext, subject: unknown, judge: (context: MatcherContext, subject: unknown) => never) {
    return judge(this, subject);
  },
});
const BUILT_IN = Object.keys(library(undefined).not).filter((name) => name.startsWith('to'));
const { any, anything, arrayContaining, arrayOf, closeTo, objectContaining, stringContaining, stringMatching, not } =
  library;
const ASYMMETRIC = {
  any,
  anything,
  arrayContaining,
  arrayOf,
  closeTo,
  objectContaining,
  stringContaining,
  stringMatching,
  not,
};

/** Makes assertions. Those on a locator keep trying until they hold, and must be awaited. */
export const expect = create({
  matchers: matchersFor(() => currentAttempt('A snapshot matcher').snapshots),
}) as Expect<DesktopMatchers>;

function create(settings: Settings): unknown {
  const withMessage = (given: string | { message?: string } | undefined): Settings => ({
    ...settings,
    message: (typeof given === 'string' ? given : given?.message) ?? settings.message,
  });
  const made = (subject: unknown, message?: string | { message?: string }) => chain(withMessage(message), subject, []);
  Object.defineProperty(made, 'soft', { get: () => create({ ...settings, soft: true }) });
  return Object.assign(made, ASYMMETRIC, {
    poll(read: unknown, options?: string | (RetryOptions & { message?: string })) {
      const poll = typeof options === 'string' ? {} : (options ?? {});
      checkArgument('the subject of expect.poll', read, Rule.function);
      checkOptions(poll, { ...RETRY_RULES, message: Rule.string });
      return chain({ ...withMessage(options), poll }, read, []);
    },
    configure(options: Partial<Settings>) {
      checkOptions(options, { message: Rule.string, timeout: Rule.timeout, soft: Rule.boolean });
      return create({ ...settings, ...options });
    },
    extend(matchers: Settings['matchers']) {
      for (const [name, matcher] of Object.entries(matchers))
        checkArgument(`the matcher ${name}`, matcher, Rule.function);
      return create({ ...settings, matchers: { ...settings.matchers, ...matchers } });
    },
  });
}

function chain(settings: Settings, subject: unknown, modifiers: string[]): object {
  const get = (_: object, name: string | symbol): unknown => {
    if (typeof name !== 'string') return undefined;
    if (MODIFIERS.includes(name)) return chain(settings, subject, [...modifiers, name]);
    const known = [...BUILT_IN, 'toPass', ...Object.keys(settings.matchers)];
    if (known.includes(name)) return (...args: unknown[]) => assert(settings, { subject, modifiers, name, args });
    if (!/^to[A-Z]/.test(name) || name === 'toJSON') return undefined;
    throw invalid(`there is no matcher ${name}.${didYouMean(name, known)}`);
  };
  return new Proxy({}, { get });
}

function assert(settings: Settings, assertion: Assertion): unknown {
  const attempt = settings.soft ? currentAttempt('expect.soft') : undefined;
  const fail = (error: unknown, site: CallSite): void => {
    if (error instanceof JestAssertionError) {
      if (settings.message) error.message = `${settings.message}\n\n${error.message}`;
      pointAt(error, site);
    }
    if (!attempt || error instanceof Skip) throw error;
    attempt.fail(error);
  };
  let result: unknown;
  try {
    if (settings.poll) result = poll(settings, settings.poll, assertion);
    else result = assertion.name === 'toPass' ? toPass(assertion) : judge(settings, assertion);
  } catch (error) {
    return fail(error, captureCallSite());
  }
  if (!(result instanceof Promise)) return undefined;
  // By the time that it fails, the user's line is no longer on the stack.
  const site = captureCallSite();
  return result.catch((error: unknown) => fail(error, site));
}

function judge(settings: Settings, { subject, modifiers, name, args }: Assertion): unknown {
  const matchers = modifiers.reduce((inner, modifier) => Reflect.get(inner, modifier), library(subject) as object);
  const custom = settings.matchers[name];
  if (!custom) return Reflect.get(matchers, name)(...args);
  const timeout = timeoutOf(settings);
  return Reflect.get(
    matchers,
    'customMatcher',
  )((context: MatcherContext, value: unknown) => Reflect.apply(custom, { ...context, timeout }, [value, ...args]));
}

function timeoutOf(settings: Settings): number {
  return settings.timeout ?? owningAttempt()?.worker.project.expect.timeout ?? ASSERTION_TIMEOUT;
}

function poll(settings: Settings, options: RetryOptions, assertion: Assertion): Promise<void> {
  if (assertion.modifiers.some((modifier) => modifier !== 'not'))
    throw invalid('expect.poll awaits its value itself, and takes no resolves or rejects');
  return retry('expect.poll', options.timeout ?? timeoutOf(settings), options.intervals, async () => {
    // As in Playwright, a function that throws is not tried again.
    const subject = await withoutStops(assertion.subject as () => unknown);
    return failureOf(() => judge(settings, { ...assertion, subject }));
  });
}

function toPass({ subject, modifiers, args }: Assertion): Promise<void> {
  checkArgument('the subject of toPass', subject, Rule.function);
  checkOptions(args[0], RETRY_RULES);
  const given = (args[0] ?? {}) as RetryOptions;
  const defaults = owningAttempt()?.worker.project.expect.toPass;
  return retry('toPass', given.timeout ?? defaults?.timeout ?? 0, given.intervals ?? defaults?.intervals, async () => {
    const failure = await failureOf(() => withoutStops(subject as () => unknown));
    if (!modifiers.includes('not')) return failure;
    return failure === undefined ? 'The function kept passing.' : undefined;
  });
}

async function failureOf(body: () => unknown): Promise<string | undefined> {
  try {
    await body();
    return undefined;
  } catch (error) {
    if (error instanceof Skip) throw error;
    return messageOf(error);
  }
}

async function retry(
  api: string,
  timeout: number,
  intervals: number[] | undefined,
  check: () => Promise<string | undefined>,
): Promise<void> {
  const attempt = owningAttempt();
  const isAbandoned = (): boolean => attempt?.phase === 'over';
  let latest: string | undefined;
  const explain = (): string | undefined => latest && `${api} was still failing:\n\n${latest}`;
  attempt?.explanations.add(explain);
  try {
    const failure = await keepTrying({ timeout, intervals, isAbandoned }, async () => {
      latest = await check();
      return latest;
    });
    if (failure !== undefined) throw new JestAssertionError(`${failure}\n\n${api} gave up after ${timeout}ms.`);
  } finally {
    attempt?.explanations.delete(explain);
  }
}
