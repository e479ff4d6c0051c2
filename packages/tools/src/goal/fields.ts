/** What `decide`, `step` and `run` take. */
import { RUNNERS } from '@paneproof/model';
import { z } from 'zod';
import type { InputOf } from '../command.js';
import { appField } from '../fields.js';
import { probability } from './decider.js';

const LONGEST_GOAL = 2000;
const MOST_TEXTS = 20;

export const GOAL_FIELDS = {
  goal: z.string().trim().min(1).max(LONGEST_GOAL).describe('what is to be reached, in plain words'),
  app: appField,
  texts: z
    .record(
      z.string().regex(/^[\p{L}\p{N}_ -]{1,40}$/u, 'a name is up to 40 letters, digits, spaces, _ or -'),
      z.string(),
    )
    .refine((texts) => Object.keys(texts).length <= MOST_TEXTS, `may hold ${MOST_TEXTS} texts`)
    .optional()
    .describe('all that may be typed, by name, as in {"file name": "a.txt"}; the decider is given the names'),
  decider: z
    .string()
    .min(1)
    .default('typesafe')
    .describe("typesafe, which sends what the app shows to TypeSafe's API; or the path of a JavaScript module"),
  min_confidence: probability.default(0.8).describe('below this, the verdict is confirm'),
  escalate_below: probability.default(0.5).describe('below this, the verdict is escalate'),
  allow_risky: z.boolean().default(false).describe('do not stop for confirm where an action may be hard to undo'),
};

export const ACTING_FIELDS = {
  ...GOAL_FIELDS,
  act: z.boolean().default(false).describe('carry out what the gate lets through; without it, nothing is done'),
  save_as: z.string().min(1).optional().describe('once the goal is reached, write what was done to this new test file'),
  runner: z.enum(RUNNERS).default('playwright').describe('whose test that is: paneproof/playwright or paneproof/test'),
};

export type GoalInput = InputOf<typeof GOAL_FIELDS>;
export type ActingInput = InputOf<typeof ACTING_FIELDS>;
