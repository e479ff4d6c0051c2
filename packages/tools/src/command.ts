/** What a command is: a schema, a handler and a description. Every transport is derived from these. */
import type { Desktop } from '@paneproof/engine';
import { LONGEST_TIMER } from '@paneproof/model';
import { z } from 'zod';
import type { Apps } from './apps.js';
import type { Checkpoints } from './checkpoints.js';
import type { Memory } from './memory.js';
import type { Refs } from './refs.js';

/** In any command's data, a field of this name is a PNG, which MCP sends as image content. */
export const IMAGE_FIELD = 'screenshot_base64';
const LONGEST_AGENT_ID = 100;

/** The fields that every command takes. */
export const COMMON_FIELDS = {
  timeout: z.int().min(0).max(LONGEST_TIMER).optional().describe('milliseconds for each wait; 0 is no limit'),
  allow_focus: z.boolean().optional().describe('let it move the pointer, send keys and change the foreground'),
  agent_id: z.string().min(1).max(LONGEST_AGENT_ID).optional().describe('whose refs and checkpoints to use'),
  trace: z.string().min(1).optional().describe('append what it does to the trace in this folder'),
};
export type CommonInput = z.output<z.ZodObject<typeof COMMON_FIELDS>>;

/** What a command has to say: `data` to programs, and `text`, without a last line end, to people and models. */
export interface Result<Data = unknown> {
  data: Data;
  text: string;
}

/** What a handler works with. The desktop already obeys `allowFocus` and `signal`, and is being traced if asked. */
export interface Context {
  readonly desktop: Desktop;
  readonly apps: Apps;
  /** This agent's refs. */
  readonly refs: Refs;
  /** This agent's checkpoints. */
  readonly checkpoints: Checkpoints;
  /** What else this agent keeps between calls. */
  readonly memory: Memory;
  readonly allowFocus: boolean;
  /** To be passed to each call of the library. */
  readonly timeout: number | undefined;
  /** Aborts when the caller has gone. */
  readonly signal: AbortSignal;
  /** A path of the caller's, made absolute. */
  resolvePath(file: string): string;
  /** Checks and runs another command, which inherits the common fields. It throws as that does. */
  call(command: string, input: Record<string, unknown>): Promise<Result>;
  /** Lets other callers' commands run while this work, which has started and must only read, goes on. */
  aside<T>(work: Promise<T>): Promise<T>;
  /** Keeps reads that the caller did not ask for out of a trace. */
  untraced<T>(work: () => Promise<T>): Promise<T>;
}

interface Definition<Shape extends z.ZodRawShape, Input> {
  name: string;
  /** One line, as in a list of commands. */
  summary: string;
  /** What else a caller must know. */
  description?: string;
  /** Named in snake_case, each with `.describe()`. A flag is the same name with dashes. */
  fields: Shape;
  /** The fields that the command line takes as words, in order. An array of strings may come last. */
  positionals?: readonly (keyof Shape & string)[];
  /** Whether it leaves apps and files as they are. */
  readOnly?: boolean;
  /** Paths that take it by POST, beside `/api/v1/NAME`. */
  routes?: readonly string[];
  /** Values that suit a model better than the schema's defaults. */
  mcpDefaults?: Partial<Input>;
  /** Throws what the schema cannot say, before a desktop is opened or any step of a batch is run. */
  check?(input: Input): void;
  /** Whether it starts an app. */
  launches?(input: Input): boolean;
  /** The requests that it is given to make, which are checked with it. They may not have steps themselves. */
  steps?(input: Input): readonly { command: string; input?: unknown }[];
  /** Whether an answer that is no error still reports a failure, which the command line's exit status then shows. */
  fallsShort?(data: unknown): boolean;
  run(input: Input, context: Context): Promise<Result>;
}

export type InputOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>> & CommonInput;
export type Input = Record<string, unknown> & CommonInput;

export interface Command extends Definition<z.ZodRawShape, Input> {
  /** Its own fields and the common ones, and no others. */
  schema: z.ZodObject;
}

export function defineCommand<Shape extends z.ZodRawShape>(definition: Definition<Shape, InputOf<Shape>>): Command {
  const schema = z.strictObject({ ...definition.fields, ...COMMON_FIELDS });
  // Only what this schema has passed reaches the handler.
  return { ...(definition as unknown as Definition<z.ZodRawShape, Input>), schema };
}
