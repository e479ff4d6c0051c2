import { invalid, printable } from '@paneproof/model';
import { z } from 'zod';
import { appsFitting } from '../apps.js';
import { type Context, defineCommand, type InputOf, type Result } from '../command.js';
import { appField, checkFields } from '../fields.js';
import { allWindows, foregroundOf, requireFocus, watchFocus } from '../focus.js';
import { type AppWindow, describeWindow, findWindow, windowField, windowObject, windowsOf } from '../windows.js';

const WHICH = ['app', 'window'];
const ACTIONS = {
  launch: { takes: ['command', 'args', 'app_id', 'cwd', 'env'] },
  close: { takes: WHICH },
  quit: { takes: ['app'] },
  focus: { takes: WHICH },
  move: { needs: ['x', 'y'], takes: WHICH },
  resize: { needs: ['width', 'height'], takes: WHICH },
  minimize: { takes: WHICH },
  maximize: { takes: WHICH },
  restore: { takes: WHICH },
  foreground: {},
  list: { takes: ['app'] },
};

const OWN_FIELDS = {
  command: z.string().min(1).optional().describe('for launch, the program; it is not run through a shell'),
  args: z.array(z.string()).optional().describe("the program's arguments"),
  app_id: z.string().min(1).optional().describe('in place of command, the id of a packaged Windows app'),
  cwd: z.string().min(1).optional().describe('the folder to launch in'),
  env: z.record(z.string(), z.string()).optional().describe('more variables for the launch'),
  app: appField,
  window: windowField,
  x: z.int().optional().describe("for move, the outer frame's left edge"),
  y: z.int().optional().describe('and its top edge'),
  width: z.int().positive().optional().describe("for resize, the outer frame's width"),
  height: z.int().positive().optional().describe('and its height'),
};
const FIELDS = {
  action: z.enum(Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]).describe('what to do'),
  ...OWN_FIELDS,
};
type Input = InputOf<typeof FIELDS>;

export const window = defineCommand({
  name: 'window',
  summary: 'launch an app; close, focus, move, resize or list windows',
  description:
    "Without window, it means the app's main window. close is the window's close button; quit closes all of an app's " +
    'windows, and then ends a launched app without saving. focus_unchanged says whether the same window is in front.',
  fields: FIELDS,
  positionals: ['action', 'command', 'args'],
  check(input) {
    checkFields(input.action, input, { ...ACTIONS[input.action], among: Object.keys(OWN_FIELDS) });
    if (input.action === 'launch' && (input.command === undefined) === (input.app_id === undefined))
      throw invalid('launch needs either a command or an app_id');
  },
  launches: ({ action }) => action === 'launch',
  async run(input, context) {
    if (input.action === 'launch') return launch(input, context);
    if (input.action === 'foreground') {
      const front = await foregroundOf(context);
      return { data: { window: front ?? null }, text: front ? describeWindow(front) : 'No window is in front.' };
    }
    if (input.action === 'list') {
      const apps = await context.apps.oneOrAll(input.app);
      const windows = windowsOf(apps).map(({ running, info }) => ({ ...info, app: running.name }));
      const lines = windows.map((each) => `${printable(each.app)}: ${describeWindow(each)}`);
      return { data: { windows }, text: lines.join('\n') || 'No window is open.' };
    }
    const found = await findWindow(context, input);
    return context.checkpoints.under(found.running.pid, () => control(found, input, context));
  },
});

async function launch({ command, app_id, args, cwd = '.', env, timeout }: Input, context: Context): Promise<Result> {
  requireFocus(context, 'a launch takes the foreground');
  const focusNow = await watchFocus(context);
  const options = { command, appId: app_id, args, env, cwd: context.resolvePath(cwd), timeout };
  const app = await context.desktop.launch(options);
  const [running] = appsFitting(await context.apps.all(), app.pid);
  const windows = windowsOf(running ? [running] : []).map(({ info }) => info);
  const data = { app: running?.name ?? command ?? app_id, pid: running?.pid ?? app.pid, windows };
  const lines = [printable(`Launched ${data.app} (pid ${data.pid})`), ...windows.map(describeWindow)];
  return { data: { ...data, ...(await focusNow()) }, text: lines.join('\n  ') };
}

async function control(found: AppWindow, input: Input, context: Context): Promise<Result<object>> {
  const { action, x = 0, y = 0, width = 1, height = 1, timeout } = input;
  const { running, info } = found;
  const goes = action === 'quit' ? running.windows : action === 'close' || action === 'minimize' ? [info] : [];
  if (goes.some(({ active }) => active)) requireFocus(context, `to ${action} what is in front changes the foreground`);
  // X11 has no request for this that leaves the keyboard where it is.
  if (info.state === 'minimized' && (action === 'restore' || action === 'maximize') && process.platform !== 'win32')
    requireFocus(context, 'a minimized window comes back in front');
  const focusNow = await watchFocus(context);
  const target = windowObject(found);
  if (action === 'quit') await running.app.close();
  else if (action === 'focus') await target.activate({ timeout });
  else if (action === 'move') await target.move({ x, y }, { timeout });
  else if (action === 'resize') await target.resize({ width, height }, { timeout });
  else await target[action as 'close' | 'minimize' | 'maximize' | 'restore']({ timeout });

  const now = (await allWindows(context)).find(({ id }) => id === info.id);
  const { focus_unchanged } = await focusNow();
  const lines = [now ? describeWindow(now) : printable(`${JSON.stringify(info.title)} is closed.`)];
  if (now && (action === 'close' || action === 'quit'))
    lines.push('It is still open: the app may be asking something.');
  if (!focus_unchanged) lines.push('The foreground has changed.');
  return { data: { window: now ?? null, focus_unchanged }, text: lines.join('\n') };
}
