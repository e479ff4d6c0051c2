/** A file in a place that others use too, such as a display's socket. Its name alone does not show that it is still ours. */
import { lstatSync, unlinkSync } from 'node:fs';

/** One line that stands for this very file, and for no later one at its path. Nothing if there is none. */
export function claimOf(file: string): string | undefined {
  try {
    const { ino, mtimeNs } = lstatSync(file, { bigint: true });
    return `${file}@${ino}.${mtimeNs}`;
  } catch {
    return undefined;
  }
}

export function removeClaimed(claim: string): void {
  const file = claim.slice(0, claim.lastIndexOf('@'));
  try {
    if (claimOf(file) === claim) unlinkSync(file);
  } catch {
    // Another program has just taken the name.
  }
}
