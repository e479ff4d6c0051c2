/** zod takes a while to load, so a module that holds schemas is imported only when a file is to be checked. */
import type { z } from 'zod';
import { quoted } from './element.js';

/** A message lists no more values than this. */
const MOST_CHOICES = 4;
const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

/** The value, if it fits the schema. Otherwise it throws what `fail` makes of a problem such as `state.app is missing`. */
export function parseWith<T>(schema: z.ZodType<T>, json: unknown, name: string, fail: (problem: string) => Error): T {
  const result = schema.safeParse(json, { error: describeIssue });
  if (result.success) return result.data;
  const { path = [], message } = result.error.issues[0] ?? {};
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`));
  throw fail(`${(name + steps.join('')).replace(/^\./, '')} ${message}`);
}

function describeIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return 'is missing';
  switch (issue.code) {
    case 'invalid_type':
      return `is not ${KINDS[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      if (issue.values.length <= MOST_CHOICES)
        return `is not ${issue.values.map((each) => JSON.stringify(each)).join(' or ')}`;
      return typeof issue.input === 'string' ? `has the unknown value ${quoted(issue.input)}` : 'is not text';
    case 'unrecognized_keys':
      return `has the unknown field ${JSON.stringify(issue.keys[0])}`;
    case 'too_small':
      return issue.origin === 'string' ? 'is empty' : `is less than ${issue.minimum}`;
    case 'too_big':
      return `is more than ${issue.maximum}`;
    default:
      return 'is not valid';
  }
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
