import { spawnSync } from 'node:child_process';
import { messageOf } from '@paneproof/model';

/** How `node --check` reports a mistake: the line's number, the line, marks under it, and the message. */
const REPORT = /:(\d+)\r?\n.*\r?\n(\s*?)\^*\r?\n\s*SyntaxError: (.*)/;

/** A syntax error in plain JavaScript comes without its place, so Node is asked for that. Other errors stay as they are. */
export function withPlaceOfSyntaxError(error: unknown, file: string): unknown {
  const isSuspect = error instanceof SyntaxError || messageOf(error).startsWith('Parse error');
  if (!isSuspect || !/\.[cm]?js$/.test(file)) return error;
  const { stderr } = spawnSync(process.execPath, ['--check', file], { encoding: 'utf8' });
  const [, line, before = '', problem] = REPORT.exec(stderr ?? '') ?? [];
  if (!problem) return error;
  return Object.assign(new SyntaxError(problem), { stack: `    at ${file}:${line}:${before.length + 1}` });
}
