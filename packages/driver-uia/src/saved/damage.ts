/** Far deeper than any app's tree, and well within the stack. */
export const MOST_LEVELS = 500;

/** What is wrong with a file, as the end of a sentence that names the file. */
export class Damage extends Error {}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
