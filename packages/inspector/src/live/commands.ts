/** What the page may ask for. */
import { invalid, MODIFIERS, NAMED_KEYS, RUNNERS } from '@paneproof/model';
import { ASSERTIONS, type Command, DEBUG_MOVES, TRIED_ACTIONS, type TriedAction } from '@paneproof/viewer';
import { z } from 'zod';

const MOST_NOTCHES = 100;

const point = z.strictObject({ x: z.number(), y: z.number() });
const modifiers = z.array(z.enum(MODIFIERS));
const notches = z.int().min(-MOST_NOTCHES).max(MOST_NOTCHES);
const key = z.union([z.strictObject({ name: z.enum(NAMED_KEYS) }), z.strictObject({ character: z.string().min(1) })]);
const button = z.enum(['left', 'middle', 'right']);
const of = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), ...shape });

const input = z.discriminatedUnion('type', [
  of('press', { button, point, modifiers, time: z.number() }),
  of('release', { button, point, modifiers, time: z.number() }),
  of('key', { key, modifiers }),
  of('move', { point }),
  of('wheel', { point, dx: notches, dy: notches }),
  of('text', { text: z.string() }),
]);

const command: z.ZodType<Command> = z.discriminatedUnion('type', [
  of('input', { inputs: z.array(input) }),
  of('diagnose', { selector: z.string() }),
  of('audit', {}),
  of('try', { selector: z.string(), action: z.enum(Object.keys(TRIED_ACTIONS) as TriedAction[]), value: z.string() }),
  of('assert', { key: z.string(), kind: z.enum(ASSERTIONS) }),
  of('record', { isOn: z.boolean() }),
  of('runner', { runner: z.enum(RUNNERS) }),
  of('remove', { id: z.int() }),
  of('restart', {}),
  of('debug', { move: z.enum(DEBUG_MOVES) }),
]);

export function parseCommand(body: string): Command {
  let json: unknown;
  try {
    json = JSON.parse(body);
  } catch {
    // The parser's own message quotes the text, which may hold a password.
    throw invalid('the command is no JSON');
  }
  const { data, error } = command.safeParse(json);
  if (error) throw invalid(z.prettifyError(error));
  return data;
}
