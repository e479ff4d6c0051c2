/** OASIS's Static Analysis Results Interchange Format, version 2.1.0. */
import { createHash } from 'node:crypto';
import { version } from '@paneproof/engine';
import { printable } from '@paneproof/model';
import { identityOf } from '../baseline.js';
import type { Note, Outcome } from '../conclude.js';
import type { Severity } from '../finding.js';
import { RULES } from '../rules/index.js';
import type { Rule } from '../rules/rule.js';
import { CRITERIA, linkTo } from '../rules/wcag.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS: Record<Severity, string> = { critical: 'error', serious: 'error', moderate: 'warning', minor: 'note' };
/** GitHub needs a region in each location. */
const FIRST_LINE = { startLine: 1, startColumn: 1, endLine: 1, endColumn: 1 };

/** In a message, square brackets make a link and braces a placeholder (3.11.5, 3.11.6). */
function plain(text: string): { text: string } {
  return {
    text: printable(text)
      .replace(/[\\[\]]/g, '\\$&')
      .replace(/[{}]/g, '$&$&'),
  };
}

function describeRule({ id, severity, wcag, summary, fix }: Rule): object {
  return {
    id,
    shortDescription: plain(summary),
    fullDescription: plain(`${summary} WCAG 2.2, ${wcag} ${CRITERIA[wcag]}.`),
    help: plain(fix),
    helpUri: linkTo(wcag),
    defaultConfiguration: { level: LEVELS[severity] },
    properties: { severity, tags: ['accessibility', `WCAG ${wcag}`] },
  };
}

export function sarifReport({ result, notes, hasBaseline }: Outcome): object {
  const rules = RULES.filter(({ id }) => result.rules.includes(id));
  // Code scanning services take no result without a file, and the nearest that there is to one is the app.
  const uri = encodeURIComponent(Buffer.from(result.app || 'app').toString());
  const occurrences = new Map<string, number>();

  const toResult = ({ finding, entry }: Note): object => {
    const { rule, severity, selector, role, name, message, fix, bounds } = finding;
    const identity = createHash('sha256').update(identityOf(entry)).digest('hex');
    occurrences.set(identity, (occurrences.get(identity) ?? 0) + 1);
    const fingerprint = `${identity}:${occurrences.get(identity)}`;
    return {
      ruleId: rule,
      ruleIndex: rules.findIndex(({ id }) => id === rule),
      // Only a failure may have a level (3.27.10).
      ...(entry.review ? { kind: 'review', level: 'none' } : { kind: 'fail', level: LEVELS[severity] }),
      message: plain(`${selector}: ${message} ${fix}`),
      locations: [
        {
          physicalLocation: { artifactLocation: { uri }, region: FIRST_LINE },
          logicalLocations: [{ fullyQualifiedName: selector, kind: 'element' }],
        },
      ],
      // GitHub tells alerts apart by the first of these, and reads no other.
      partialFingerprints: { primaryLocationLineHash: fingerprint, 'paneproofFinding/v1': fingerprint },
      ...(hasBaseline && { baselineState: 'new' }),
      properties: { role, name, bounds },
    };
  };
  // Known findings are left out, since GitHub ignores `suppressions`. They keep their numbers among equal ones.
  const results = [...notes.known, ...notes.violations, ...notes.review].map(toResult).slice(notes.known.length);
  const toolExecutionNotifications = result.warnings.map((text) => ({ level: 'warning', message: plain(text) }));
  const invocation = { executionSuccessful: true, toolExecutionNotifications };
  const driver = { name: 'paneproof', version: version(), rules: rules.map(describeRule) };
  return { $schema: SCHEMA, version: '2.1.0', runs: [{ tool: { driver }, invocations: [invocation], results }] };
}
