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

  const toResult = ({ finding, entry }: Note, isKnown: boolean): object => {
    const { rule, severity, selector, role, name, message, fix, bounds } = finding;
    const identity = createHash('sha256').update(identityOf(entry)).digest('hex');
    occurrences.set(identity, (occurrences.get(identity) ?? 0) + 1);
    return {
      ruleId: rule,
      ruleIndex: rules.findIndex(({ id }) => id === rule),
      // Only a failure may have a level (3.27.10).
      ...(entry.review ? { kind: 'review', level: 'none' } : { kind: 'fail', level: LEVELS[severity] }),
      message: plain(`${selector}: ${message} ${fix}`),
      locations: [
        {
          physicalLocation: { artifactLocation: { uri } },
          logicalLocations: [{ fullyQualifiedName: selector, kind: 'element' }],
        },
      ],
      partialFingerprints: { 'paneproofFinding/v1': `${identity}:${occurrences.get(identity)}` },
      ...(hasBaseline && {
        baselineState: isKnown ? 'unchanged' : 'new',
        suppressions: isKnown ? [{ kind: 'external', justification: 'It is in the baseline.' }] : [],
      }),
      properties: { role, name, bounds },
    };
  };
  const results = [
    ...notes.known.map((note) => toResult(note, true)),
    ...[...notes.violations, ...notes.review].map((note) => toResult(note, false)),
  ];
  const toolExecutionNotifications = result.warnings.map((text) => ({ level: 'warning', message: plain(text) }));
  const invocation = { executionSuccessful: true, toolExecutionNotifications };
  const driver = { name: 'paneproof', version: version(), rules: rules.map(describeRule) };
  return { $schema: SCHEMA, version: '2.1.0', runs: [{ tool: { driver }, invocations: [invocation], results }] };
}
