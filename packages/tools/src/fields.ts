/** Fields that several commands share. */
import { invalid } from '@paneproof/model';
import { z } from 'zod';

export const appField = z
  .union([z.string().min(1), z.int().positive()])
  .optional()
  .describe("an app's name or process id; not needed with a ref, or where only one app can be meant");

export const targetField = z
  .string()
  .min(1)
  .describe('a ref such as s1:e12, or a selector such as "dialog:Save As >> button:Save"');

export const pointField = z.strictObject({ x: z.number(), y: z.number() });

/**
 * For a command with several actions: throws if a field that this one needs is missing, or if one is given that only
 * the others take. It would otherwise be ignored without a word.
 */
export function checkFields(
  action: string,
  input: Record<string, unknown>,
  { needs = [], takes = [], among }: { needs?: readonly string[]; takes?: readonly string[]; among: readonly string[] },
): void {
  const missing = needs.find((name) => input[name] === undefined);
  if (missing) throw invalid(`${action} needs ${missing}`);
  const own = [...needs, ...takes];
  const stray = among.find((name) => input[name] !== undefined && !own.includes(name));
  if (stray) throw invalid(`${action} takes no ${stray}${own.length > 0 ? `; it takes ${own.join(', ')}` : ''}`);
}
