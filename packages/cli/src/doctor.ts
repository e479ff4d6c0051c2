import { loadPlatform } from '@paneproof/api';
import { type Check, PaneproofError } from '@paneproof/model';
import type { Result } from './report.js';
import { selfTest } from './self-test.js';

const MARKS: Record<Check['status'], string> = { ok: 'ok  ', warning: 'note', failure: 'FAIL' };

export async function doctor(options: { selfTest?: boolean }): Promise<Result> {
  const platform = await loadPlatform();
  const checks = [checkNode(), ...(await platform.diagnose()), ...(options.selfTest ? await selfTest(platform) : [])];
  const lines = checks.map(
    ({ status, title, detail }) => `${MARKS[status]}  ${title}: ${detail.replaceAll('\n', '\n      ')}`,
  );
  if (checks.every(({ status }) => status !== 'failure'))
    return { text: `${lines.join('\n')}\n\nThis machine can run desktop tests.\n`, data: { checks } };
  throw new PaneproofError(
    'MISSING_DEPENDENCY',
    ['this machine cannot run desktop tests yet', '', ...lines].join('\n'),
  );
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
