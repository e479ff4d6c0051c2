import { loadPlatform } from '@paneproof/api';
import { type Check, messageOf, PaneproofError, type Platform } from '@paneproof/model';
import type { Result } from './report.js';
import { saveResult } from './self-test/result-file.js';
import { selfTest } from './self-test/run.js';

const MARKS: Record<Check['status'], string> = { ok: 'ok  ', warning: 'note', failure: 'FAIL' };

export async function doctor(options: { selfTest?: boolean }): Promise<Result> {
  const platform = await loadPlatform();
  const checks = [checkNode(), ...(await platform.diagnose())];
  const file = options.selfTest ? await addSelfTest(platform, checks) : undefined;
  const lines = checks.map(
    ({ status, title, detail }) => `${MARKS[status]}  ${title}: ${detail.replaceAll('\n', '\n      ')}`,
  );
  if (file) lines.push('', `The result is in ${file}. Attach that file to a bug report.`);
  if (checks.every(({ status }) => status !== 'failure'))
    return { text: `${lines.join('\n')}\n\nThis machine can run desktop tests.\n`, data: { checks, file } };
  throw new PaneproofError(
    'MISSING_DEPENDENCY',
    ['this machine cannot run desktop tests yet', '', ...lines].join('\n'),
  );
}

/** Adds the self-test's checks to the others, and returns the file that holds them all. */
async function addSelfTest(platform: Platform, checks: Check[]): Promise<string | undefined> {
  const result = await selfTest(platform);
  checks.push(
    ...(result?.checks ?? [{ title: 'Self-test', status: 'warning', detail: 'there is one only for Windows' }]),
  );
  try {
    return result && saveResult({ ...result, checks });
  } catch (error) {
    checks.push({ title: 'Save the result', status: 'warning', detail: messageOf(error) });
    return undefined;
  }
}

function checkNode(): Check {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  // These are the first that can `require` an ES module, which CommonJS projects need.
  const fits = major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19);
  return {
    title: 'Node.js',
    status: fits ? 'ok' : 'failure',
    detail: fits ? process.version : `${process.version}; install 20.19, or 22.12 or later`,
  };
}
