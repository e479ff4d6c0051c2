import { type LiveElement, printSelector } from '@paneproof/model';
import type { OptionRules } from './arguments.js';
import { explain, keepTrying, NotYet } from './calls/retry.js';
import type { Target } from './context.js';
import { findAll, findOneOrNone, noMatch } from './lookup.js';
import { targetOf } from './objects/internals.js';
import { targetStep } from './objects/target-step.js';
import type { TimeoutOptions } from './options.js';
import { type Detail, withDetail } from './readers.js';

export interface Assertion {
  /** Such as `not.toHaveText`. */
  name: string;
  options: TimeoutOptions | undefined;
  rules?: OptionRules;
  defaultTimeout: number;
  /** Whether it looks at all matches; otherwise there may be at most one. */
  many?: boolean;
  detail?: Detail;
  /** Says whether the matches are as wanted, and what they are, in words. */
  judge(elements: LiveElement[]): { met: boolean; received: string };
}

export interface AssertionResult {
  met: boolean;
  received: string;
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
  const { name, options, rules, defaultTimeout } = assertion;

  return targetStep(
    target,
    { kind: 'assertion', api: `expect.${name}`, verb: `Expect ${name}`, options, rules, defaultTimeout },
    async (call) => {
      let received = 'nothing that could be read';
      const attempt = async (): Promise<void> => {
        const found = assertion.many ? await findAll(call, target) : [(await findOneOrNone(call, target)) ?? []].flat();
        const verdict = assertion.judge(
          await Promise.all(found.map((each) => withDetail(call, each, assertion.detail))),
        );
        received = verdict.received;
        if (!verdict.met) throw found.length === 0 ? noMatch(call, target) : new NotYet(`received ${received}`);
      };
      const last = await keepTrying(call, attempt, Number.POSITIVE_INFINITY);
      const hints = last instanceof NotYet ? await explain(last) : [];
      if (last instanceof NotYet && last.options.code) throw call.timedOut(hints, last.options.code);
      return {
        met: !(last instanceof NotYet),
        received,
        selector: printSelector(target.selector),
        timeout: call.timeout,
        log: call.log.lines(),
        hints,
      };
    },
  );
}
