/** A file in a place that others use too, such as a display's socket. Its name alone does not show that it is still ours. */

import { lstatSync, unlinkSync } from 'node:fs';
import { unlessFails } from '@paneproof/model';

/** One line that stands for this very file, and for no later one at its path. Nothing if there is none. */
export function claimOf(file: string): string | undefined {
  const stats = lstatSync(file, { bigint: true, throwIfNoEntry: false });
  return stats && `${file}@${stats.ino}.${stats.mtimeNs}`;
}

export function removeClaimed(claim: string): void {
  const file = claim.slice(0, claim.lastIndexOf('@'));
  unlessFails('removing a file, which another program may have taken', () => {
    if (claimOf(file) === claim) unlinkSync(file);
  });
}
