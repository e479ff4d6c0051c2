import { mkdir, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import {
  CREDENTIAL_VARIABLES,
  ignoreError,
  invalid,
  isRecord,
  type LaunchRequest,
  messageOf,
  PaneproofError,
  within,
} from '@paneproof/model';
import { type OptionRules, Rule } from './arguments.js';
import { type Call, formatDuration } from './calls/call.js';
import type { AppRun } from './connection.js';
import { AppContext, describeExit, lastOutput } from './context.js';
import { TIMEOUTS } from './timeouts.js';

/** How to start an app. Give `command` or `appId`. */
export interface LaunchOptions {
  /** The program: a path, or a name on the PATH. It is not run through a shell. */
  command?: string;
  /** The application user model id of a packaged Windows app. */
  appId?: string;
  args?: readonly string[];
  /** Merged over the desktop's variables; `undefined` removes one. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Defaults to the current folder. `~` is the desktop's home folder. */
  cwd?: string;
  /** Files to write first, by their path inside the desktop's home folder. */
  homeFiles?: Readonly<Record<string, string | Uint8Array>>;
  /** For an app that is known to crash on quitting: a crash while paneproof closes it is no failure. */
  ignoreCrashOnClose?: boolean;
  /** Milliseconds to wait for a window; 0 is no limit. Defaults to 30 s. */
  timeout?: number;
}

export const LAUNCH_TIMEOUT = 30_000;
const NO_CREDENTIALS = Object.fromEntries(CREDENTIAL_VARIABLES.map((name) => [name, undefined]));

const isText = (value: unknown): boolean => typeof value === 'string' && !value.includes('\0');
const nameRule = Rule.of('a string that is not empty', (value) => isText(value) && value !== '');
const textRule = Rule.of('a string without NUL', isText);
const variableRule = Rule.of(textRule.expected, (value) => value === undefined || isText(value));
const contentRule = Rule.of(
  'a string or a buffer',
  (value) => typeof value === 'string' || value instanceof Uint8Array,
);
const recordOf = (expected: string, { accepts }: Rule): Rule =>
  Rule.of(expected, (value) => isRecord(value) && Object.values(value).every(accepts));
/** What an app is given may hold its credentials. */
const withSecrets = (whole: Rule, item: Rule): Rule => ({ ...whole, secret: true, item: { ...item, secret: true } });

export const LAUNCH_RULES: OptionRules = {
  command: nameRule,
  appId: nameRule,
  args: withSecrets(Rule.listOf(textRule), textRule),
  env: withSecrets(recordOf('an object of strings', variableRule), variableRule),
  cwd: nameRule,
  ignoreCrashOnClose: Rule.boolean,
  homeFiles: withSecrets(recordOf('an object of strings or buffers', contentRule), contentRule),
};

export async function launch(call: Call, options: LaunchOptions | undefined): Promise<AppContext> {
  const { command, appId, args = [], env = {}, homeFiles = {} } = options ?? {};
  const name = command ?? appId;
  if (name === undefined || (command !== undefined && appId !== undefined)) {
    throw invalid("give either a command or an appId, as in { command: 'mousepad' }");
  }
  const { connection, driver } = call.desktop;
  const cwd = options?.cwd === '~' ? driver.home : options?.cwd;
  if (cwd !== undefined && !(await stat(cwd).catch(() => undefined))?.isDirectory()) {
    throw new PaneproofError('LAUNCH_FAILED', `the cwd ${JSON.stringify(cwd)} is not a folder`);
  }
  await writeHomeFiles(driver.home, homeFiles);

  const program = command === undefined ? { appId: name, env } : { command, env: { ...NO_CREDENTIALS, ...env } };
  const request: LaunchRequest = { ...program, args, cwd };
  const start = (signal: AbortSignal): Promise<AppRun> => connection.launch(request, signal);
  call.checkTime();
  const app = new AppContext(call.desktop, name, await start(call.signal), start);
  app.launchedWith = options;
  call.report.app = app;
  await waitForWindow(call, app);
  return app;
}

async function writeHomeFiles(home: string, files: NonNullable<LaunchOptions['homeFiles']>): Promise<void> {
  const entries = Object.entries(files).map(([name, content]) => {
    const file = path.resolve(home, name.replace(/^~[/\\]/, ''));
    if (file.startsWith(home + path.sep)) return { name, file, content };
    throw invalid(`homeFiles takes paths inside the home folder; ${JSON.stringify(name)} is not one`);
  });
  for (const { name, file, content } of entries) {
    try {
      await mkdir(path.dirname(file), { recursive: true });
      await writeFile(file, content);
    } catch (error) {
      throw invalid(`cannot write the home file ${JSON.stringify(name)}: ${messageOf(error)}`);
    }
  }
}

const LAUNCH_POLL = 20;

/** A window may show while the app is still building it, and that time should not count against the first call. */
async function letStart(call: Call, app: AppContext): Promise<void> {
  const { driver } = app;
  const start = async (): Promise<void> => {
    await driver.sync(call.signal);
    const giveUp = performance.now() + TIMEOUTS.firstTree;
    while ((await driver.hasTree?.(call.signal)) === false && performance.now() < giveUp)
      await changeIn(app, LAUNCH_POLL);
  };
  await within(
    Math.min(TIMEOUTS.firstAnswer, call.remaining / 2),
    start().catch(ignoreError('waiting for the app to start')),
  );
}

/** Waits until the app shows a window. If none comes, it ends what was started. */
export async function waitForWindow(call: Call, app: AppContext): Promise<void> {
  const failure = async (problem: string, ...advice: string[]): Promise<PaneproofError> => {
    const output = app.run.output();
    const causes = await app.driver.advice({ type: 'no window', output });
    const lines = [`${app.name} ${problem}`, ...lastOutput(output), ...causes, ...advice];
    return new PaneproofError('LAUNCH_FAILED', lines.join('\n'));
  };
  try {
    for (;;) {
      if ((await app.driver.windows(call.signal)).length > 0) return await letStart(call, app);
      if (app.exit) {
        const handedOver = 'If it hands over to a copy that is already running, close that copy or attach to it.';
        throw await failure(
          `${describeExit(app.exit)} before it showed a window`,
          ...(app.exit.code === 0 ? [handedOver] : []),
        );
      }
      if (call.remaining === 0) throw await failure(`showed no window within ${formatDuration(call.timeout)}`);
      await changeIn(app, Math.min(LAUNCH_POLL, call.remaining));
    }
  } catch (error) {
    app.ending.isExpected = true;
    await app.driver.kill();
    throw error;
  }
}

/** Resolves when the app announces a change or ends, or after this long. */
export async function changeIn(app: AppContext, milliseconds: number): Promise<void> {
  const watching = new AbortController();
  await within(milliseconds, new Promise<void>((resolve) => app.watch(resolve, watching.signal)));
  watching.abort();
}
