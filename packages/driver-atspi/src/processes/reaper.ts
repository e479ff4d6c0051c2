/**
 * Cleans up after an owner that died without closing its desktop. The watchdog becomes this program.
 * Arguments: the folder, the environment marker, then `+SESSION` and `-SESSION` as sessions were started and ended.
 */
import { rmSync } from 'node:fs';
import { Family } from './family.js';

const [folder, marker, ...changes] = process.argv.slice(2);
if (folder && marker) {
  const sessions = new Set<number>();
  for (const change of changes) sessions[change.startsWith('+') ? 'add' : 'delete'](Number(change.slice(1)));
  await new Family(sessions, marker).end();
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
