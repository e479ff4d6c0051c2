export { Audit, audit, auditOf } from './audit.js';
export type { Outcome } from './conclude.js';
export type { AuditResult, Finding, Severity } from './finding.js';
export { addScreenshot, inspectSaved, matchAll, treeAround } from './inspection.js';
export { type LiveInspection, look } from './live/look.js';
export { type AuditFormat, type AuditOptions, FORMATS, settingsOf } from './options.js';
export { formatReport } from './reports/index.js';
export { printFindings, summarize } from './reports/text.js';
export { RULES } from './rules/index.js';
