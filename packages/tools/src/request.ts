/** Checks what a caller sent. No message repeats a value, which may be a password. */
import { isUtf8 } from 'node:buffer';
import { didYouMean, invalid, isRecord, PaneproofError, quoted } from '@paneproof/model';
import type { z } from 'zod';
import type { Command, Input } from './command.js';
import { COMMANDS } from './table.js';

/** The most bytes in one request, on every transport. */
export const REQUEST_LIMIT = 1024 * 1024;
const PROBLEMS_LISTED = 5;

/** A command with input that has passed its checks. */
export interface Request {
  command: Command;
  input: Input;
  /** Whether it starts an app, itself or in a step. */
  launches: boolean;
}

export function tooLarge(): PaneproofError {
  return new PaneproofError('LIMIT_EXCEEDED', `a request may have ${REQUEST_LIMIT} bytes, and this one has more`);
}

export function parseJson(source: string | Buffer, what = 'the request'): unknown {
  // Decoding would put U+FFFD in place of each accent, and that would be typed.
  if (typeof source !== 'string' && !isUtf8(source)) throw invalid(`${what} is not in UTF-8`);
  try {
    return JSON.parse(String(source).replace(/^\uFEFF/, ''));
  } catch (error) {
    const position = /at position \d+/.exec((error as Error).message);
    throw invalid(`${what} is not valid JSON${position ? ` (${position[0]})` : ''}`);
  }
}

export function commandNamed(name: unknown): Command {
  const command = COMMANDS.find((each) => each.name === name);
  if (command) return command;
  const names = COMMANDS.map((each) => each.name);
  const list = ` The commands are: ${names.join(', ')}.`;
  if (typeof name !== 'string') throw invalid(`give a "command".${list}`);
  throw invalid(`unknown command ${quoted(name)}.${didYouMean(name, names) || list}`);
}

export function checkRequest(name: unknown, given: unknown = {}): Request {
  const command = commandNamed(name);
  if (!isRecord(given)) throw invalid(`the input of ${command.name} must be a JSON object`);
  if (sizeOf(given) > REQUEST_LIMIT) throw tooLarge();
  const parsed = command.schema.safeParse(given, { reportInput: true });
  if (!parsed.success) {
    const problems = parsed.error.issues.flatMap((issue) => describeIssue(command, issue));
    throw invalid(problems.slice(0, PROBLEMS_LISTED).join('\n'));
  }
  const input: Input = parsed.data;
  command.check?.(input);
  const steps = (command.steps?.(input) ?? []).map((step, at) => checkStep(command, step, at));
  return { command, input, launches: command.launches?.(input) ?? steps.some(({ launches }) => launches) };
}

function checkStep(outer: Command, { command, input }: { command: string; input?: unknown }, at: number): Request {
  try {
    if (commandNamed(command).steps)
      throw invalid(`a ${outer.name} cannot hold a ${command}. List its steps in this one.`);
    return checkRequest(command, input);
  } catch (error) {
    if (error instanceof PaneproofError) error.message = `step ${at + 1}: ${error.message}\nNo step was run.`;
    throw error;
  }
}

function sizeOf(input: object): number {
  try {
    return Buffer.byteLength(JSON.stringify(input));
  } catch {
    throw invalid('the request is nested too deeply');
  }
}

function describeIssue(command: Command, issue: z.core.$ZodIssue): string[] {
  const place = issue.path.join('.');
  if (issue.code === 'unrecognized_keys') {
    const known = place ? [] : Object.keys(command.schema.shape);
    const list = place ? '' : ` It takes: ${known.join(', ')}.`;
    return issue.keys.map(
      (key) => `${place || command.name} has no field ${quoted(key)}.${didYouMean(key, known) || list}`,
    );
  }
  if (issue.code === 'invalid_key') return issue.issues.map(({ message }) => `${place}: ${message}`);
  const choices = issue.code === 'invalid_value' ? issue.values.map(String) : undefined;
  if (issue.input === undefined) return [`${command.name} needs ${place}${choices ? `: ${choices.join(', ')}` : ''}`];
  if (choices) return [`${place} must be one of: ${choices.join(', ')}.${didYouMean(String(issue.input), choices)}`];
  return [
    `${place}: ${issue.message.replace(/^Invalid input: /, '').replace(/^[A-Z]/, (first) => first.toLowerCase())}`,
  ];
}
