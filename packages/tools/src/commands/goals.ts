import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { hasCode, invalid, invalidFile, messageOf, printable } from '@paneproof/model';
import { z } from 'zod';
import { type Context, defineCommand } from '../command.js';
import { ACTING_FIELDS, type ActingInput, GOAL_FIELDS } from '../goal/fields.js';
import { type Decision, Pursuit } from '../goal/pursuit.js';
import { printAsTest } from '../goal/record.js';
import { withExtra } from '../reply.js';

const USUAL_STEPS = 15;
const MOST_STEPS = 100;
const WAIT = 1000;

export const decide = defineCommand({
  name: 'decide',
  summary: 'ask a decider for the next action towards a goal, and do nothing',
  fields: GOAL_FIELDS,
  positionals: ['goal'],
  async run(input, context) {
    const decision = await (await Pursuit.start(context, input)).decide();
    return { data: decision, text: printDecision(decision) };
  },
});

export const step = defineCommand({
  name: 'step',
  summary: 'decide on the next action towards a goal, and with act carry it out',
  description: 'It never acts on the verdicts confirm, escalate and abort. Steps with the same goal share a history.',
  fields: ACTING_FIELDS,
  positionals: ['goal'],
  check: checkSaving,
  async run(input, context) {
    const pursuit = await start(context, input);
    const { steps, test } = await pursue(context, input, pursuit, 1);
    const lines = [...steps.map(printDecision), ...(test ? [`Saved ${test}`] : [])];
    return pursuit.report({ data: { ...steps[0], test }, text: lines.join('\n') });
  },
});

export const run = defineCommand({
  name: 'run',
  summary: 'take steps until a goal is reached, the gate stops them, or max_steps is used up',
  description: 'Without act it stops at the first action, as proposed. Only the status done means success.',
  fields: {
    ...ACTING_FIELDS,
    max_steps: z.int().min(1).max(MOST_STEPS).default(USUAL_STEPS).describe('how often the decider may be asked'),
  },
  positionals: ['goal'],
  check: checkSaving,
  fallsShort: (data) => (data as { status: string }).status !== 'done',
  async run(input, context) {
    const pursuit = await start(context, input);
    const { steps, status, test } = await pursue(context, input, pursuit, input.max_steps);
    const lines = steps.map((each, at) => `${at + 1}. ${printDecision(each)}`);
    return pursuit.report({
      data: { status, steps, test },
      text: [...lines, `Status: ${status}`, ...(test ? [`Saved ${test}`] : [])].join('\n'),
    });
  },
});

function checkSaving({ act, save_as }: ActingInput): void {
  if (save_as !== undefined && !act) throw invalid('save_as needs act');
}

/** A file that is in the way is found before anything is done. */
function start(context: Context, input: ActingInput): Promise<Pursuit> {
  const file = input.save_as && context.resolvePath(input.save_as);
  if (file && existsSync(file)) throw invalidFile(`${file} exists already`);
  return Pursuit.start(context, input);
}

async function pursue(context: Context, input: ActingInput, pursuit: Pursuit, mostSteps: number) {
  const file = input.save_as && context.resolvePath(input.save_as);
  const steps: Decision[] = [];
  try {
    while (steps.length < mostSteps) {
      const decision = await pursuit.decide().catch((error: unknown) => orExit(error, steps));
      steps.push(decision);
      const { verdict } = decision;
      if (verdict === 'done' || verdict === 'abort') {
        const test = verdict === 'done' && file ? await save(context, input, pursuit, file) : undefined;
        if (input.act) pursuit.forget();
        return { steps, status: verdict, test };
      }
      if (verdict === 'confirm' || verdict === 'escalate') return { steps, status: verdict };
      if (!input.act) return { steps, status: 'proposed' };
      if (verdict === 'wait') await context.aside(delay(WAIT, undefined, { signal: context.signal }));
      else steps.splice(-1, 1, await pursuit.act(decision));
    }
    return { steps, status: 'max_steps' };
  } catch (error) {
    context.signal.throwIfAborted();
    throw steps.length > 0 ? withExtra(afterActing(error, steps), { details: { steps } }) : error;
  }
}

/** Whether ending the app was the goal, only the caller can tell. */
function orExit(error: unknown, steps: Decision[]): Decision {
  if (!hasCode(error, 'APP_EXITED') || steps.length === 0) throw error;
  return { verdict: 'escalate', reason: 'the app has exited', acted: false };
}

/** Once an action has landed, the command as a whole is not safe to repeat blindly. */
function afterActing(error: unknown, steps: Decision[]): object {
  if (!(error instanceof Error)) return new Error(String(error));
  return steps.some(({ acted }) => acted) ? Object.assign(error, { retry: 'unsafe' }) : error;
}

async function save(context: Context, { runner }: ActingInput, { last }: Pursuit, file: string): Promise<string> {
  try {
    await mkdir(path.dirname(file), { recursive: true });
    if (last) await writeFile(file, printAsTest(last.progress, last.seen, runner, context), { flag: 'wx' });
    return file;
  } catch (error) {
    const failure = invalidFile(`the goal is reached, but the test cannot be written: ${messageOf(error)}`);
    throw withExtra(failure, { suggestion: 'What was done is kept: repeat the command with another save_as.' });
  }
}

function printDecision({ verdict, reason, choice, confidence, action, acted, left_out }: Decision): string {
  const facts = [
    ...(confidence === undefined ? [] : [`confidence ${confidence}`]),
    ...(verdict === 'act' ? [acted ? 'carried out' : 'not carried out'] : [reason]),
    ...(action?.target && !acted ? [`ref ${action.target}`] : []),
    ...(left_out ? [`${left_out} actions were not offered`] : []),
  ];
  return printable(`${verdict}${action ? `: ${choice}` : ''}  # ${facts.join(', ')}`);
}
