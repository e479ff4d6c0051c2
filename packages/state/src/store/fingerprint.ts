import { createHash } from 'node:crypto';

const HASH_DIGITS = 8;

/** Tells contents apart in a diff without showing them. */
export function fingerprint(bytes: Uint8Array): string {
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, HASH_DIGITS);
  return `${bytes.length} ${bytes.length === 1 ? 'byte' : 'bytes'}, sha256 ${hash}`;
}
