/** What is wrong with a file, as the end of a sentence that names the file. */
export class Damage extends Error {}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
