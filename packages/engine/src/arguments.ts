import { inspect } from 'node:util';
import { didYouMean, PaneproofError, shorten, TEXT_LIMIT } from '@paneproof/model';

/** What a value must be, in words and as a test. */
export interface Rule {
  expected: string;
  accepts(value: unknown): boolean;
  /** Keeps a wrong value out of the message. */
  secret?: true;
  /** The most characters that a string may have. */
  longest?: number;
}

export type OptionRules = Readonly<Record<string, Rule>>;

export const rule = (expected: string, accepts: Rule['accepts']): Rule => ({ expected, accepts });

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const stringRule = rule('a string', (value) => typeof value === 'string');
/** What is typed or pasted may be a password. */
export const typedTextRule: Rule = { ...stringRule, secret: true, longest: TEXT_LIMIT };
export const booleanRule = rule('true or false', (value) => typeof value === 'boolean');
export const numberRule = rule('a number', Number.isFinite);
export const integerRule = rule('a whole number', Number.isSafeInteger);
export const indexRule = rule('a whole number from 0', (value) => Number.isSafeInteger(value) && Number(value) >= 0);
export const countRule = rule('a whole number from 1', (value) => Number.isSafeInteger(value) && Number(value) >= 1);
export const timeoutRule = rule('milliseconds, from 0', (value) => typeof value === 'number' && value >= 0);
export const textRule = rule('a string or a RegExp', (value) => typeof value === 'string' || value instanceof RegExp);
export const pointRule = rule(
  '{ x, y }',
  (value) => isRecord(value) && Number.isFinite(value.x) && Number.isFinite(value.y),
);

const LARGEST_SIDE = 16_384;
export const sizeRule = rule(
  `{ width, height } in whole pixels, up to ${LARGEST_SIDE}`,
  (value) =>
    isRecord(value) &&
    [value.width, value.height].every((side) => countRule.accepts(side) && Number(side) <= LARGEST_SIDE),
);

export function oneOf(choices: readonly string[]): Rule {
  return rule(`one of ${choices.map((choice) => `'${choice}'`).join(', ')}`, (value) =>
    choices.includes(value as string),
  );
}

export function listOf(item: Rule): Rule {
  return rule(`an array, each item ${item.expected}`, (value) => Array.isArray(value) && value.every(item.accepts));
}

export function checkArgument(name: string, value: unknown, { expected, accepts, secret, longest }: Rule): void {
  if (longest !== undefined && typeof value === 'string' && value.length > longest)
    throw new PaneproofError('LIMIT_EXCEEDED', `${name} may have ${longest} characters, and has ${value.length}`);
  if (accepts(value)) return;
  const got = secret ? typeof value : shorten(inspect(value, { depth: 1, breakLength: Number.POSITIVE_INFINITY }));
  throw new PaneproofError('INVALID_ARGUMENT', `${name} must be ${expected}, got ${got}`);
}

/** Refuses unknown options as well as wrong ones: a misspelt option would otherwise do nothing, silently. */
export function checkOptions(options: unknown, rules: OptionRules): void {
  if (options === undefined) return;
  checkArgument('the options', options, rule('an object', isRecord));
  for (const [name, value] of Object.entries(options as object)) {
    const known = Object.hasOwn(rules, name) ? rules[name] : undefined;
    if (!known) {
      const advice = didYouMean(name, Object.keys(rules)) || ` The options are: ${Object.keys(rules).join(', ')}.`;
      throw new PaneproofError('INVALID_ARGUMENT', `unknown option "${name}".${advice}`);
    }
    if (value !== undefined) checkArgument(name, value, known);
  }
}
