/** What has been done for a goal, and the test that does it again. */
import { createHash } from 'node:crypto';
import {
  type Argument,
  type GeneratedTest,
  hasState,
  isField,
  LastingSuggester,
  printTest,
  type Runner,
  type Statement,
  secretVariable,
  typedTexts,
} from '@paneproof/model';
import { appContextOf, type RunningApp } from '../apps.js';
import type { Context } from '../command.js';
import type { Entry } from '../desktop/entries.js';
import type { Choice } from './choices.js';
import type { Observation } from './observe.js';

/** Plain JSON, kept between the commands of one agent. It holds no password. */
export interface Progress {
  goal: string;
  pid: number;
  /** Digests of what the app showed at the start. */
  start: string[];
  /** Each action, and a digest of it with the screen that it was taken on. */
  taken: { description: string; situation: string; statement: Statement }[];
}

const MOST_ASSERTIONS = 5;
const LONGEST_ASSERTED_TEXT = 200;
const DIGEST_LENGTH = 12;

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64').slice(0, DIGEST_LENGTH);
}

export function factOf({ element, caption }: Entry): string {
  return digest([element.role, caption, element.value, hasState(element, 'checked'), hasState(element, 'selected')]);
}

export function statementOf(choice: Choice, seen: Observation, texts: Record<string, string>): Statement {
  const { action, element, path, text, value } = choice;
  if (path) return { on: '', call: 'selectMenu', args: [path] };
  const on = element ? new LastingSuggester(seen.index).suggest(element) : '';
  const typed = text === undefined ? value : texts[text];
  const isSecret =
    text !== undefined && element && (hasState(element, 'password') || typedTexts.isPassword(typed ?? ''));
  const argument: Argument | undefined = isSecret ? { secret: secretVariable(text) } : typed;
  return {
    on,
    call: action === 'select_option' ? 'selectOption' : action,
    args: argument === undefined ? [] : [argument],
  };
}

/** The actions, and then assertions of what the app shows now and did not at the start. */
export function printAsTest(progress: Progress, end: Observation, runner: Runner, context: Context): string {
  const suggester = new LastingSuggester(end.index);
  const start = new Set(progress.start);
  const rank = ({ element, isInteractive }: Entry): number => (element.window ? 0 : isInteractive ? 2 : 1);
  const assertions = end.entries
    .filter((entry) => !start.has(factOf(entry)))
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((entry) => {
      const check = checkOf(entry);
      return check ? [{ element: entry.element, check }] : [];
    })
    .slice(0, MOST_ASSERTIONS)
    .map(({ element, check }): Statement => ({ on: suggester.suggest(element), ...check }));
  const lack = { comment: 'The app showed nothing new at the end. Assert here what the goal was to bring about.' };
  const statements = [
    ...progress.taken.map(({ statement }) => statement),
    ...(assertions.length > 0 ? assertions : [lack]),
  ];
  const app = appOf(end.running, context.resolvePath('.'));
  return printTest({ title: progress.goal, runner, app, home: context.desktop.home, statements });
}

function checkOf({ element, caption }: Entry): { expect: string; not?: boolean; args?: string[] } | undefined {
  const said = element.value ?? caption;
  if (hasState(element, 'password') || said.length > LONGEST_ASSERTED_TEXT || typedTexts.redact(said) !== said)
    return undefined;
  if (element.window) return element.name ? { expect: 'toHaveTitle', args: [element.name] } : undefined;
  if (isField(element.role)) return { expect: 'toHaveValue', args: [element.value ?? ''] };
  if (hasState(element, 'checked')) return { expect: 'toBeChecked' };
  if (element.role === 'checkbox' || element.role === 'switch') return { expect: 'toBeChecked', not: true };
  if (hasState(element, 'selected')) return { expect: 'toBeSelected' };
  return caption && element.role !== 'radio' ? { expect: 'toBeVisible' } : undefined;
}

/** The caller's own folder is left out, so that the test runs in another checkout. */
function appOf({ app, name }: RunningApp, folder: string): GeneratedTest['app'] {
  const launched = appContextOf(app).launchedWith;
  if (!launched) return { attach: { name } };
  const { command, appId, args, cwd, env = {} } = launched;
  const variables = Object.keys(env).length > 0 ? { options: env } : undefined;
  return {
    launch: {
      command,
      appId,
      args: args?.length ? args : undefined,
      cwd: cwd === folder ? undefined : cwd,
      env: variables,
    },
  };
}
