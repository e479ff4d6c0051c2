import { type LiveElement, printSelector } from '@paneproof/model';
import type { OptionRules } from './arguments.js';
import type { Call } from './calls/call.js';
import { explain, keepTrying, NotYet } from './calls/retry.js';
import { runStep, Step } from './calls/step.js';
import type { Target } from './context.js';
import { isLate, readRest, unknownIn, unreadIn, whyUnknown } from './gaps.js';
import { findAll, findOneOrNone, noMatch } from './lookup.js';
import { targetOf } from './objects/internals.js';
import type { TimeoutOptions } from './options.js';
import { type Detail, withDetail } from './readers.js';
import { withinTime } from './time-limit.js';
import { assertAllTextListed } from './unlisted-text.js';

export interface AssertionSpec {
  /** Such as `not.toHaveText`. */
  name: string;
  options: TimeoutOptions | undefined;
  rules?: OptionRules;
  defaultTimeout: number;
  /** What is wanted, in words. */
  expected?: string;
}

/** Whether what was seen is as wanted, and what it is, in words. */
export interface Verdict {
  met: boolean;
  received: string;
  /** Set where more text could not change it, as when a part of a text has been found. */
  isFinal?: boolean;
}

export interface Assertion extends AssertionSpec {
  /** Whether it looks at all matches; otherwise there may be at most one. */
  many?: boolean;
  detail?: Detail;
  /** Set where `judge` runs a regular expression of the user's. */
  mayRunLong?: boolean;
  judge(elements: LiveElement[]): Verdict;
}

export interface AssertionResult extends Verdict {
  /** Whether the last try came as far as a verdict. */
  observed: boolean;
  selector: string;
  timeout: number;
  log: string[];
  /** Where nothing matched: what is there instead. */
  hints: string[];
}

/** Waits until the locator's matches satisfy the assertion. An app that is frozen, dead or unreadable throws. */
export function waitForAssertion(subject: unknown, assertion: Assertion): Promise<AssertionResult> {
  const given = targetOf(subject, `the subject of ${assertion.name}`);
  // What is asserted of an app is asserted of its main window.
  const target: Target =
    given.selector.length > 0 ? given : { ...given, selector: [{ kind: 'window', which: 'main' }] };
  return assertionStep(target, assertion, (call, wait) => wait(() => lookOnce(call, target, assertion)));
}

async function lookOnce(call: Call, target: Target, assertion: Assertion): Promise<Verdict & { miss?: NotYet }> {
  const { many, detail } = assertion;
  const judge = (elements: LiveElement[]): Verdict =>
    assertion.mayRunLong ? withinTime(call, () => assertion.judge(elements)) : assertion.judge(elements);
  // Scrolling to an element would make true what is asked of its place.
  const inPlace = detail?.facets.includes('bounds');
  const found = many
    ? await findAll(call, target)
    : [(await findOneOrNone(call, target, assertion.judge([]).met ? 'absence' : 'presence', { inPlace })) ?? []].flat();
  if (found.length === 0) return { ...judge([]), miss: noMatch(call, target) };
  const elements = await Promise.all(
    found.map((each) => withDetail(call, each, detail && { ...detail, whole: false })),
  );
  const verdict = judge(elements);
  const deniesText = assertion.name.startsWith('not.') !== assertion.name.endsWith('toBeEmpty');
  if (verdict.met && deniesText && detail?.whole) assertAllTextListed(elements);
  const parts = detail?.whole && !verdict.isFinal ? elements.flatMap(unreadIn) : [];
  if (!detail || parts.length === 0) return verdict;
  // Beside a large container, the text that is waited for is more likely on its way than in a row.
  const isBeside = !verdict.met && !parts.some((part) => elements.includes(part));
  if (isBeside && !isLate(call)) return verdict;
  const unread = await readRest(call, target.app, parts, detail.facets);
  if (!unread) return judge(elements);
  if (!isBeside) throw unknownIn(unread);
  return {
    ...verdict,
    miss: new NotYet(`received ${verdict.received}`, { explain: () => [whyUnknown(unread)] }),
  };
}

/** Repeats a look at the app until its verdict is met or time runs out. `miss` is the reason to give if it is not. */
type Wait = (look: () => Promise<Verdict & { miss?: NotYet }>) => Promise<AssertionResult>;

export function assertionStep(
  target: Target,
  { name, options, rules, defaultTimeout, expected }: AssertionSpec,
  body: (call: Call, wait: Wait) => Promise<AssertionResult>,
): Promise<AssertionResult> {
  const spec = Step.assertion(`expect.${name}`, `Expect ${name}`, rules, defaultTimeout);
  return runStep(target, spec, options, (call) =>
    body(call, async (look) => {
      let received: string | undefined;
      const attempt = async (): Promise<void> => {
        // A frozen app still has windows, titles and pixels, and one without a tree is asked nothing else.
        const [verdict] = await Promise.all([look(), target.app.driver.sync(call.signal)]).catch((reason: unknown) => {
          received = undefined;
          throw reason;
        });
        received = verdict.received;
        if (!verdict.met) throw verdict.miss ?? new NotYet(`received ${received}`);
      };
      const last = await keepTrying(call, attempt, Number.POSITIVE_INFINITY);
      const hints = last instanceof NotYet ? await explain(call, last) : [];
      if (last instanceof NotYet && last.options.code) throw call.timedOut(hints, last.options.code);
      const result = {
        met: !(last instanceof NotYet),
        observed: received !== undefined,
        received: received ?? (last instanceof NotYet ? last.reason : ''),
        selector: printSelector(target.selector),
        timeout: call.timeout,
        log: call.log.lines(),
        hints,
      };
      call.report.assertion = { expected, received: result.received };
      call.report.failure = result.met ? undefined : `expect.${name}: ${call.timedOut(hints).message}`;
      return result;
    }),
  );
}
