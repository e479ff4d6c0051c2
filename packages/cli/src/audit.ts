import path from 'node:path';
import { readSavedScreenshot, readSavedTree } from '@paneproof/api';
import {
  Audit,
  type AuditOptions,
  addScreenshot,
  formatReport,
  inspectSaved,
  matchAll,
  type Outcome,
  RULES,
  settingsOf,
  treeAround,
} from '@paneproof/audit';
import { explainMatches, explainMiss, invalid, PaneproofError, parseSelector } from '@paneproof/model';
import { EXIT, type Result } from './report.js';
import { type SubjectOptions, savedTreeIn, waitUntilSettled, withApp } from './subject.js';

interface Flags extends SubjectOptions, AuditOptions {
  include?: string;
  listRules?: boolean;
  json?: boolean;
}

export async function audit(words: string[], flags: Flags): Promise<Result> {
  const { app: name, launch, include, listRules, json, contrast, ...options } = flags;
  if (listRules) return ruleList();
  const file = savedTreeIn('audit', words, flags);
  const { out, format, baseline, updateBaseline } = options;
  if (json && out === undefined && format !== undefined && format !== 'json')
    throw invalid(`--json prints the result, so --format ${format} needs --out FILE`);
  if (file !== undefined && out !== undefined && path.resolve(file) === path.resolve(out))
    throw invalid(`the report would overwrite the saved tree, ${file}`);

  // All that can be wrong with the arguments is found before anything is launched.
  if (include !== undefined) parseSelector(include);
  const job = new Audit(
    settingsOf({ ...options, contrast: contrast ? undefined : false }, { live: file === undefined }),
  );
  await job.baseline();

  const outcome = await (file !== undefined
    ? auditFile(job, file, include)
    : withApp(words, { ...flags, allowFocus: job.settings.keyboard || undefined }, async (app) => {
        if (name === undefined) await waitUntilSettled(app);
        // An app that was launched for the audit is closed after it, so its state does not matter.
        return job.run(include === undefined ? app : app.locator(include), { restore: name !== undefined });
      }));

  if (outcome.result.violations.length > 0) process.exitCode = EXIT.failed;
  const shown = out === undefined ? job.settings.format : 'text';
  const written = [updateBaseline && `The baseline is in ${baseline}.\n`, out && `The report is in ${out}.\n`];
  const text = formatReport(outcome, shown) + (shown === 'text' ? written.filter(Boolean).join('') : '');
  return { text, data: outcome.result };
}

async function auditFile(job: Audit, file: string, include: string | undefined): Promise<Outcome> {
  const tree = treeAround(await readSavedTree(file));
  const selector = include === undefined ? [] : parseSelector(include);
  const matches = matchAll(selector, tree);
  const [scope] = matches;
  if (!scope) {
    const lines = [`nothing in ${file} matches ${include}`, ...explainMiss(selector, tree.index)];
    throw invalid(lines.join('\n'));
  }
  if (matches.length > 1) {
    const lines = [`${include} matches ${matches.length} elements:`, ...explainMatches(matches, tree.index)];
    throw new PaneproofError('AMBIGUOUS_TARGET', lines.join('\n'));
  }
  const inspection = inspectSaved(tree, scope, job.settings);
  const png = job.settings.format === 'html' && (await readSavedScreenshot(file));
  if (png) addScreenshot(inspection, png);
  return job.finish(inspection);
}

function ruleList(): Result {
  const data = RULES.map(({ id, severity, wcag, summary, fix }) => ({ id, severity, wcag, summary, fix }));
  const column = (field: 'id' | 'severity' | 'wcag') => Math.max(...data.map((rule) => rule[field].length));
  const lines = data.map(
    ({ id, severity, wcag, summary }) =>
      `${id.padEnd(column('id'))}  ${severity.padEnd(column('severity'))}  ${wcag.padEnd(column('wcag'))}  ${summary}\n`,
  );
  return { text: lines.join(''), data };
}
