/** What the checks of a state share. Its JSON may have been edited, or made by another release. */
import { invalidFile, type PaneproofError, parseWith } from '@paneproof/model';
import { z } from 'zod';

export function damaged(problem: string): PaneproofError {
  return invalidFile(`the state is damaged: ${problem}`);
}

export function parse<T>(schema: z.ZodType<T>, json: unknown, name: string): T {
  return parseWith(schema, json, name, damaged);
}

/** Text that the system can take whole. */
export const systemText = z.string().refine((text) => !text.includes('\0'), 'holds a null character');

/** Node's decoder skips what it does not understand, so damage shows only on the way back. */
export const base64 = z
  .string()
  .refine((text) => Buffer.from(text, 'base64').toString('base64') === text, 'is not base64');

export function checkUnique(names: readonly string[], where: string): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) throw damaged(`${JSON.stringify(name)} appears twice in ${where}`);
    seen.add(name);
  }
}
