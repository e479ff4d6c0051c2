/**
 * Cleans up after an owner that died without closing its desktop. The watchdog becomes this program.
 * Arguments: the folder, the environment marker, then `+SESSION` and `-SESSION` as sessions were started and ended,
 * and among them the claims to files outside the folder, which start with a slash.
 */
import { rmSync } from 'node:fs';
import { Family } from './family.js';
import { removeClaimed } from './stray-file.js';

const [folder, marker, ...changes] = process.argv.slice(2);
if (folder && marker) {
  const sessions = new Set<number>();
  const claims = changes.filter((change) => change.startsWith('/'));
  for (const change of changes.filter((each) => !claims.includes(each)))
    sessions[change.startsWith('+') ? 'add' : 'delete'](Number(change.slice(1)));
  await new Family(sessions, marker).end();
  for (const claim of claims) removeClaimed(claim);
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
