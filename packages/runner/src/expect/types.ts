/** The types of `expect`, as users see them. */
import type { AsymmetricMatchers, MatcherContext, Matchers } from 'expect';

/** How `expect.poll` and `toPass` keep trying. */
export interface RetryOptions {
  /** In milliseconds; 0 is no limit. */
  timeout?: number;
  /** Milliseconds between tries. The last is repeated. Defaults to `[100, 250, 500, 1000]`. */
  intervals?: number[];
}

/** What a matcher of your own gets as `this`. */
export type ExpectMatcherState = Pick<MatcherContext, 'utils' | 'equals'> & {
  isNot: boolean;
  promise: 'resolves' | 'rejects' | '';
  /** Milliseconds that the matcher should keep trying. */
  timeout: number;
};

interface MatcherResult {
  pass: boolean;
  message(): string;
}

export type CustomMatcher = (
  this: ExpectMatcherState,
  subject: never,
  ...args: never[]
) => MatcherResult | Promise<MatcherResult>;

/** There are no mock functions to assert on. */
type MockMatcher = `toHave${string}${'Called' | 'Returned'}${string}`;

/** A matcher appears on the subjects that its first parameter takes. */
type Added<More, Result, Subject> = {
  [Name in keyof More as More[Name] extends (subject: Subject, ...args: never[]) => unknown
    ? Name
    : never]: More[Name] extends (subject: never, ...args: infer Args) => infer Returned
    ? (...args: Args) => Returned extends Promise<unknown> ? Promise<void> : Result
    : never;
};

type Retried<Subject> = Subject extends () => unknown
  ? {
      /** Calls the function again and again until it no longer throws. */
      toPass(options?: RetryOptions): Promise<void>;
    }
  : unknown;

type Plain<More, Result extends void | Promise<void>, Subject> = Omit<Matchers<Result>, MockMatcher | keyof More> &
  Added<More, Result, Subject> &
  Retried<Subject>;

type Negatable<More, Result extends void | Promise<void>, Subject> = Plain<More, Result, Subject> & {
  /** Turns the matcher round. */
  not: Plain<More, Result, Subject>;
};

type Assertions<More, Subject> = Negatable<More, void, Subject> & {
  /** Asserts on what the promise resolves to. */
  resolves: Negatable<More, Promise<void>, Awaited<Subject>>;
  /** Asserts on what the promise is rejected with. */
  rejects: Negatable<More, Promise<void>, unknown>;
};

/** Makes assertions. `More` are the matchers beside the usual ones. */
export interface Expect<More = object> extends AsymmetricMatchers {
  /** `message` heads the error if the assertion fails. */
  <Subject>(subject: Subject, message?: string | { message?: string }): Assertions<More, Subject>;
  /** Fails the test, but lets it go on. */
  soft: Expect<More>;
  /** Calls the function again and again until its value satisfies the matcher. */
  poll<Value>(
    read: () => Value | Promise<Value>,
    options?: string | (RetryOptions & { message?: string }),
  ): Negatable<More, Promise<void>, Value>;
  /** An `expect` with other defaults. */
  configure(options: { message?: string; timeout?: number; soft?: boolean }): Expect<More>;
  /** An `expect` with more matchers. */
  extend<New extends Record<string, CustomMatcher>>(matchers: New): Expect<More & New>;
  /** The opposites of `arrayContaining` and its like. */
  not: Omit<AsymmetricMatchers, 'any' | 'anything'>;
}
