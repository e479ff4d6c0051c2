import { Audit, type AuditResult, look, settingsOf } from '@paneproof/audit';
import { type App, keepTrying, NotYet, runStep, Step, targetOf } from '@paneproof/engine';
import { PaneproofError } from '@paneproof/model';
import type { PageFinding } from '@paneproof/viewer';

/** A large app takes longer to audit than an action may. */
const AUDIT_TIMEOUT = 60_000;
/** A look that cannot succeed, as at an app without a tree, is tried for no longer. */
const TIMEOUT = 1000;

export function findingsOf({ violations, review }: AuditResult): PageFinding[] {
  const all = [...violations, ...review.map((finding) => ({ ...finding, severity: 'review' }))];
  return all.map(({ rule, severity, wcag, selector, message, fix }) => ({
    rule,
    severity,
    wcag,
    selector,
    message,
    fix,
  }));
}

/** All that an audit finds without touching the app. */
export async function auditNow(app: App): Promise<PageFinding[]> {
  const job = new Audit(settingsOf(undefined, { live: true }));
  const target = targetOf(app, 'the app');
  const spec = Step.read('audit', 'Audit', {}, AUDIT_TIMEOUT);
  const inspection = await runStep(target, spec, undefined, async (call) => {
    const result = await keepTrying(call, () => look(call, target, job.settings), TIMEOUT);
    if (result instanceof NotYet) throw new PaneproofError(result.options.code ?? 'TIMEOUT', result.reason);
    return result;
  });
  return findingsOf((await job.judge(inspection)).result);
}
