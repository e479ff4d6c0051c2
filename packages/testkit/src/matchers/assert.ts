import {
  type Assertion,
  type AssertionResult,
  type AssertionSpec,
  atCallSite,
  formatDuration,
  type Locator,
  waitForAssertion,
} from '@paneproof/engine';
import type { LiveElement } from '@paneproof/model';

/** What a runner's `expect` gives a matcher as `this`. */
export interface MatcherContext {
  isNot?: boolean;
  /** The runner's own timeout for assertions, if it has one. */
  timeout?: number;
}

export interface MatcherResult {
  pass: boolean;
  message(): string;
}

export interface MatcherOptions {
  /** Milliseconds to keep trying. Defaults to the runner's `expect.timeout`, 5 s. */
  timeout?: number;
}

/** A matcher as `expect.extend` takes it. */
export type Matcher<Args extends unknown[], Subject = Locator> = (
  this: MatcherContext,
  subject: Subject,
  ...args: Args
) => Promise<MatcherResult>;

const ASSERTION_TIMEOUT = 5000;
export const NO_MATCH = 'no match';

export interface Verdict {
  /** Nothing where neither the matcher nor its negation holds. */
  holds: boolean | undefined;
  received: string;
  /** Set where more text could not change it. */
  isFinal?: boolean;
}

export interface Claim extends Pick<Assertion, 'name' | 'options' | 'rules' | 'many' | 'detail' | 'mayRunLong'> {
  expected: string;
  judge(elements: LiveElement[]): Verdict;
}

/** A matcher that waits for the claim which its arguments make. */
export function matcher<Args extends unknown[], Subject = Locator>(
  claimOf: (...args: Args) => Claim,
): Matcher<Args, Subject> {
  return function (subject, ...args) {
    return assert(
      this,
      subject,
      atCallSite(() => claimOf(...args)),
    );
  };
}

/** A claim about an element that must be there: without one it fails, negated or not. */
export function ofElement(judge: (element: LiveElement) => Verdict): Claim['judge'] {
  return ([element]) => (element ? judge(element) : { holds: undefined, received: NO_MATCH });
}

/** Waits until the claim holds, or under `.not` until it does not. */
async function assert(context: MatcherContext, subject: unknown, claim: Claim): Promise<MatcherResult> {
  const isNot = context.isNot ?? false;
  const spec = specOf(context, claim.name, claim.options);
  const expected = `${isNot ? 'not ' : ''}${claim.expected}`;
  const result = await waitForAssertion(subject, {
    ...claim,
    ...spec,
    expected,
    judge(elements) {
      const { holds, ...verdict } = claim.judge(elements);
      return { met: holds === !isNot, ...verdict };
    },
  });
  return {
    pass: result.met !== isNot,
    message: () => failure(spec.name, expected, result),
  };
}

export function specOf(context: MatcherContext, name: string, options: MatcherOptions | undefined): AssertionSpec {
  return { name: context.isNot ? `not.${name}` : name, options, defaultTimeout: context.timeout ?? ASSERTION_TIMEOUT };
}

export function failure(name: string, expected: string, result: AssertionResult, details: string[] = []): string {
  const { selector, received, timeout, log, hints } = result;
  return [
    `expect(locator).${name}() failed`,
    '',
    `Locator:  ${selector || 'the app'}`,
    `Expected: ${expected}`,
    `Received: ${received}`,
    `Timeout:  ${formatDuration(timeout)}`,
    ...details,
    '',
    'Call log:',
    ...log.map((line) => `  ${line}`),
    ...hints,
  ].join('\n');
}
