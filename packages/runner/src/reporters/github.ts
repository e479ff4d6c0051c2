/** Annotations for GitHub Actions, which reads them as commands from a step's output. */
import { randomUUID } from 'node:crypto';
import type { Location } from '@paneproof/engine';
import { relativePath } from '../run/files.js';
import { outcomeOf, type Run, withOutcome } from '../run/outcome.js';
import { errorsOf, formatFailure, formatRunError, formatTitle } from './failure.js';
import { formatTotals } from './list.js';
import type { Reporter } from './reporter.js';
import { withoutColor } from './terminal.js';

/** Commands are switched off while the other reporters print, so that nothing in a title or a test's output is one. */
export function withAnnotations(others: Reporter): Reporter {
  const token = randomUUID();
  return {
    ...others,
    onStart: () => process.stdout.write(`::stop-commands::${token}\n`),
    async onEnd(run) {
      await others.onEnd(run);
      process.stdout.write(`${[`::${token}::`, ...annotationsOf(run)].join('\n')}\n`);
    },
  };
}

function annotationsOf(run: Run): string[] {
  const failures = withOutcome(run.tests, 'unexpected', 'flaky').map((test) => {
    const level = outcomeOf(test) === 'flaky' && !run.config.failOnFlakyTests ? 'warning' : 'error';
    const location = test.results.flatMap(errorsOf)[0]?.location ?? test.location;
    return command(level, { ...placeOf(location), title: formatTitle(test) }, formatFailure(test));
  });
  const errors = run.errors.map((error) => {
    const location = error.location ?? (error.file ? { file: error.file, line: 1, column: 1 } : undefined);
    return command('error', { ...(location && placeOf(location)), title: 'paneproof' }, formatRunError(error));
  });
  return [...failures, ...errors, command('notice', { title: 'paneproof' }, formatTotals(run))];
}

/** GitHub finds a file from the root of the repository. */
function placeOf({ file, line, column }: Location): Record<string, string> {
  const root = process.env.GITHUB_WORKSPACE ?? process.cwd();
  return { file: relativePath(root, file), line: `${line}`, col: `${column}` };
}

function command(level: string, properties: Record<string, string>, message: string): string {
  const pairs = Object.entries(properties).map(
    ([name, value]) => `${name}=${value.replace(/[%\r\n:,]/g, (sign) => encodeURIComponent(sign))}`,
  );
  return `::${level} ${pairs.join(',')}::${withoutColor(message).replace(/[%\r\n]/g, (sign) => encodeURIComponent(sign))}`;
}
