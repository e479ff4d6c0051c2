import { inspect } from 'node:util';
import { didYouMean, invalid, isRecord, PaneproofError, shorten, TEXT_LIMIT } from '@paneproof/model';

/** What a value must be, in words and as a test. */
export interface Rule {
  expected: string;
  accepts(value: unknown): boolean;
  /** Keeps a wrong value out of the message. */
  secret?: true;
  /** The most characters that a string may have. */
  longest?: number;
  /** The rule for each item or property, so that the message can name the wrong one. */
  item?: Rule;
}

export type OptionRules = Readonly<Record<string, Rule>>;

const LARGEST_SIDE = 16_384;

const of = (expected: string, accepts: Rule['accepts']): Rule => ({ expected, accepts });
const string = of('a string', (value) => typeof value === 'string');
const isWholeFrom = (least: number, value: unknown): boolean => Number.isSafeInteger(value) && Number(value) >= least;
const isSide = (value: unknown): boolean => isWholeFrom(1, value) && Number(value) <= LARGEST_SIDE;

export const Rule = {
  of,
  string,
  /** What is typed or pasted may be a password. */
  typedText: { ...string, secret: true, longest: TEXT_LIMIT } as Rule,
  text: of('a string or a RegExp', (value) => typeof value === 'string' || value instanceof RegExp),
  boolean: of('true or false', (value) => typeof value === 'boolean'),
  number: of('a number', Number.isFinite),
  integer: of('a whole number', Number.isSafeInteger),
  index: of('a whole number from 0', (value) => isWholeFrom(0, value)),
  count: of('a whole number from 1', (value) => isWholeFrom(1, value)),
  ratio: of('a number from 0 to 1', (value) => typeof value === 'number' && value >= 0 && value <= 1),
  timeout: of('milliseconds, from 0', (value) => typeof value === 'number' && value >= 0),
  object: of('an object', isRecord),
  function: of('a function', (value) => typeof value === 'function'),
  point: of('{ x, y }', (value) => isRecord(value) && Number.isFinite(value.x) && Number.isFinite(value.y)),
  size: of(
    `{ width, height } in whole pixels, up to ${LARGEST_SIDE}`,
    (value) => isRecord(value) && isSide(value.width) && isSide(value.height),
  ),
  oneOf: (choices: readonly string[]): Rule =>
    of(`one of ${choices.map((choice) => `'${choice}'`).join(', ')}`, (value) => choices.includes(value as string)),
  listOf: (item: Rule): Rule =>
    of(`an array, each item ${item.expected}`, (value) => Array.isArray(value) && value.every(item.accepts)),
};

export function checkArgument(name: string, value: unknown, { expected, accepts, secret, longest, item }: Rule): void {
  if (longest !== undefined && typeof value === 'string' && value.length > longest)
    throw new PaneproofError('LIMIT_EXCEEDED', `${name} may have ${longest} characters, and has ${value.length}`);
  if (accepts(value)) return;
  if (item && typeof value === 'object')
    for (const [key, each] of Object.entries(value ?? {})) checkArgument(`${name}[${key}]`, each, item);
  const got = secret ? typeof value : shorten(inspect(value, { depth: 1, breakLength: Number.POSITIVE_INFINITY }));
  throw invalid(`${name} must be ${expected}, got ${got}`);
}

/** Refuses unknown options as well as wrong ones: a misspelt option would otherwise do nothing, silently. */
export function checkOptions(options: unknown, rules: OptionRules): void {
  if (options === undefined) return;
  checkArgument('the options', options, Rule.object);
  for (const [name, value] of Object.entries(options as object)) {
    const known = Object.hasOwn(rules, name) ? rules[name] : undefined;
    if (!known) {
      const advice = didYouMean(name, Object.keys(rules)) || ` The options are: ${Object.keys(rules).join(', ')}.`;
      throw invalid(`unknown option "${name}".${advice}`);
    }
    if (value !== undefined) checkArgument(name, value, known);
  }
}
