import { groupBy, printable } from '@paneproof/model';
import type { Outcome } from '../conclude.js';
import type { AuditResult, Finding } from '../finding.js';
import { KEYBOARD_RULES } from '../rules/live.js';
import { count } from '../wording.js';

/** By rule, with each fix said once. Past `most` findings of a rule, only their number is given. */
export function printFindings(findings: readonly Finding[], most = Number.POSITIVE_INFINITY): string[] {
  return [...groupBy(findings, ({ rule, fix }) => `${rule} ${fix}`).values()].flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    return [
      `${first.rule} (${first.severity}, WCAG ${first.wcag})`,
      ...group
        .slice(0, most)
        .flatMap(({ selector, message }) => [`  ${printable(selector)}`, `    ${printable(message)}`]),
      ...(group.length > most ? [`  and ${group.length - most} more`] : []),
      `  Fix: ${first.fix}`,
      '',
    ];
  });
}

/** `3 violations, 1 to review`. */
export function summarize({ violations, review, known, resolved }: AuditResult): string {
  const noun = known.length + resolved > 0 ? 'new violation' : 'violation';
  return [
    violations.length > 0 ? count(violations.length, noun) : `no ${noun}s`,
    review.length > 0 && `${review.length} to review`,
    known.length > 0 && `${known.length} known from the baseline`,
    resolved > 0 && `${resolved} of the baseline's no longer found`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** What the verdict rests on. */
export function describeReach({ elements, rules }: AuditResult): string {
  const walked = KEYBOARD_RULES.some(({ id }) => rules.includes(id));
  return `${count(rules.length, 'rule')} ran on ${count(elements, 'element')}.${walked ? '' : ' Tab was not tried.'}`;
}

export function textReport({ result }: Outcome): string {
  const toReview = result.review.length > 0 ? ['To review: no check could decide these.', ''] : [];
  const verdict = `${printable(result.app) || 'The app'}: ${summarize(result)}. ${describeReach(result)}`;
  const warnings = result.warnings.flatMap((warning) => [...`Warning: ${warning}`.split('\n').map(printable), '']);
  return [
    ...printFindings(result.violations),
    ...toReview,
    ...printFindings(result.review),
    ...warnings,
    verdict,
    '',
  ].join('\n');
}
