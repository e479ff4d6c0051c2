import { printable } from '@paneproof/model';
import type { Outcome } from '../conclude.js';
import type { AuditFormat } from '../options.js';
import { htmlReport } from './html.js';
import { sarifReport } from './sarif.js';
import { textReport } from './text.js';

const WRITERS: Record<AuditFormat, (outcome: Outcome) => string> = {
  text: textReport,
  json: ({ result }) => asJson(result),
  sarif: (outcome) => asJson(sarifReport(outcome)),
  html: htmlReport,
};

/** JSON escapes only the first block of control characters, and a terminal obeys the second too. */
function asJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2).split('\n').map(printable).join('\n')}\n`;
}

export function formatReport(outcome: Outcome, format: AuditFormat): string {
  return WRITERS[format](outcome);
}
