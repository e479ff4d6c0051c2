/** What the goal loop asks, and what a decider answers. A decider only ever picks; it cannot make up an action or a text. */
import { pathToFileURL } from 'node:url';
import { invalidFile, messageOf } from '@paneproof/model';
import { z } from 'zod';
import { withExtra } from '../reply.js';

export interface Question {
  goal: string;
  /** The program's name. */
  app: string;
  /** What it shows, a line an element. */
  screen: string[];
  /** What has been done for this goal, oldest first. */
  history: string[];
  choices: { id: string; description: string }[];
}

/** A confidence or a risk. */
export const probability = z.number().min(0).max(1);
const ANSWER = z.object({
  /** The id of a choice. */
  choice: z.string(),
  confidence: probability,
  /** How likely it is that the action does harm which cannot be undone. */
  risk: probability.optional(),
});

export type Answer = z.output<typeof ANSWER>;
export type Decider = (question: Question, options: { signal: AbortSignal }) => unknown;

/** The default export of a module of the user's. */
export async function loadDecider(file: string): Promise<Decider> {
  const fail = (why: string): Error =>
    withExtra(invalidFile(`the decider ${file} ${why}`), {
      suggestion: 'Give decider the path of a JavaScript module whose default export is a function, or "typesafe".',
    });
  const module: { default?: unknown } = await import(pathToFileURL(file).href).catch((error: unknown) => {
    throw fail(`cannot be loaded: ${messageOf(error).replace(/ imported from .*/s, '')}`);
  });
  if (typeof module.default !== 'function') throw fail('has no function as its default export');
  return module.default as Decider;
}

/** The answer, or what is wrong with it. */
export function checkAnswer(answer: unknown, { choices }: Question): Answer | string {
  const { data } = ANSWER.safeParse(answer);
  if (!data) return "the decider's answer is not { choice, confidence } with a confidence from 0 to 1";
  return choices.some(({ id }) => id === data.choice) ? data : 'the decider chose something that was not offered';
}
