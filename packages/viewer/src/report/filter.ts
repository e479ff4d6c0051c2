import { groupBy } from '@paneproof/model';
import type { ReportOutcome, ReportTest } from '../data/report.js';
import { fitsSearch } from '../widgets/format.js';

/** In the order in which they need attention. */
export const OUTCOMES: ReportOutcome[] = ['failed', 'interrupted', 'flaky', 'passed', 'skipped'];

/** An empty value lets every test through. */
export interface Filter {
  outcome: string;
  search: string;
}

/** The tests that fit, by file. The worst come first, and take their file with them. */
export function filterTests(tests: ReportTest[], { outcome, search }: Filter): Map<string, ReportTest[]> {
  const fitting = tests.filter((test) => (!outcome || test.outcome === outcome) && fitsSearch(textOf(test), search));
  fitting.sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome));
  return groupBy(fitting, ({ file }) => file);
}

function textOf({ file, line, titles, project, tags, annotations, results }: ReportTest): string {
  const notes = annotations.flatMap(({ type, description = '' }) => [type, description]);
  // A code frame quotes the neighbouring tests too.
  const messages = results.flatMap(({ errors }) =>
    errors.map((error) => error.replace(/^[> ] +\d* \|.*|^ +at .*/gm, '')),
  );
  return [`${file}:${line}`, ...titles, project, ...tags, ...notes, ...messages].join('\n');
}

export const durationOf = ({ results }: ReportTest): number => results.reduce((sum, { duration }) => sum + duration, 0);
