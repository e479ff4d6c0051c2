/** Reads the parts of JSON that came from elsewhere. `what` names the part for the error. */
import { PaneproofError } from '@paneproof/model';

export function damaged(problem: string): PaneproofError {
  return new PaneproofError('INVALID_FILE', `the state is damaged: ${problem}`);
}

export function asRecord(value: unknown, what: string): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw damaged(`${what} is not an object`);
  return value as Record<string, unknown>;
}

export function asList(value: unknown, what: string): unknown[] {
  if (!Array.isArray(value)) throw damaged(`${what} is not a list`);
  return value;
}

/** Text that the system can take whole. */
export function asText(value: unknown, what: string): string {
  if (typeof value !== 'string') throw damaged(`${what} is not text`);
  if (value.includes('\0')) throw damaged(`${what} holds a null character`);
  return value;
}

export function asWholeNumber(value: unknown, most: number, what: string): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw damaged(`${what} is not a whole number from 0 to ${most}`);
}

export function asBase64(value: unknown, what: string): string {
  // Node's decoder skips what it does not understand, so damage shows only on the way back.
  if (typeof value === 'string' && Buffer.from(value, 'base64').toString('base64') === value) return value;
  throw damaged(`${what} is not base64`);
}

export function checkUnique(names: readonly string[], where: string): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) throw damaged(`${JSON.stringify(name)} appears twice in ${where}`);
    seen.add(name);
  }
}
