import { contextOf, listShell, openShell } from '@paneproof/engine';
import { type DisplayInfo, hasState, invalid, printable, SHELL_PARTS, type ShellSurface } from '@paneproof/model';
import { z } from 'zod';
import { type Context, defineCommand } from '../command.js';
import { surfacesOf } from '../desktop/app-surfaces.js';
import { printRect } from '../desktop/describe.js';
import { survey } from '../desktop/survey.js';
import { appField } from '../fields.js';
import { withExtra } from '../reply.js';

const TIMEOUT = 5000;

export const surfaces = defineCommand({
  name: 'surfaces',
  summary:
    "list apps' windows, dialogs and menus, the displays and the desktop's own bars and menus; or open one of those",
  fields: {
    action: z.enum(['list', 'open']).default('list').describe('open needs allow_focus'),
    surface: z.enum(SHELL_PARTS).optional().describe('for open: which one'),
    app: appField.describe("for list: only this app's, by its name or process id"),
  },
  positionals: ['action', 'surface'],
  check({ action, surface, app }) {
    if (action === 'list' && surface) throw invalid('list takes no surface');
    if (action === 'open' && !surface) throw invalid(`open needs a surface: ${SHELL_PARTS.join(', ')}`);
    if (action === 'open' && app !== undefined) throw invalid('open takes no app');
  },
  run: ({ surface, app }, context) => (surface ? open(context, surface) : list(context, app)),
});

async function open({ desktop, timeout }: Context, kind: ShellSurface['kind']) {
  const opened = await openShell(contextOf(desktop), kind, { timeout }).catch((error: Error & { code?: string }) => {
    const suggestion = "See with surfaces list what this desktop has. A panel's own buttons are in state.";
    throw error.code === 'NOT_SUPPORTED' ? withExtra(error, { suggestion }) : error;
  });
  const surface = toShellInfo(opened);
  return { data: { surface }, text: printShell(surface) };
}

async function list(context: Context, app: string | number | undefined) {
  const { desktop, timeout } = context;
  const apps = await context.apps.oneOrAll(app);
  const [{ read, skipped }, displays, shell] = await Promise.all([
    survey(apps, timeout ?? TIMEOUT, ['bounds']),
    desktop.displays(),
    listShell(contextOf(desktop), { timeout }),
  ]);
  const sheet = context.refs.begin();
  const ofApps = read.flatMap(({ running, windows, index }) => {
    const refer = sheet.namer(running, index);
    return windows.flatMap(surfacesOf).map(({ kind, element, name, bounds, items }) => ({
      kind,
      ...refer(element),
      name,
      app: running.name,
      pid: running.pid,
      bounds,
      modal: hasState(element, 'modal'),
      items,
    }));
  });
  sheet.keep();
  const data = { surfaces: ofApps, displays, shell: shell.map(toShellInfo), skipped };
  const lines = [
    ...ofApps.map(({ kind, ref, selector, app, modal, items }) => {
      const facts = [`${kind} of ${app}`, ...(modal ? ['modal'] : []), ...items.map((item) => JSON.stringify(item))];
      return `${ref}  ${selector}  # ${facts.join(', ')}`;
    }),
    ...displays.map(printDisplay),
    ...data.shell.map(printShell),
    ...skipped.map((line) => `skipped: ${line}`),
  ];
  return { data, text: lines.map(printable).join('\n') };
}

function toShellInfo({ kind, window, bounds }: ShellSurface) {
  return { kind, open: window !== undefined, pid: window?.pid, bounds: bounds ?? window?.bounds };
}

function printShell({ kind, pid, bounds }: ReturnType<typeof toShellInfo>): string {
  return `${kind}: ${bounds ? `${printRect(bounds)}, pid ${pid}` : 'closed'}`;
}

function printDisplay({ bounds, scale, primary }: DisplayInfo): string {
  return `display: ${printRect(bounds)}, scale ${scale}${primary ? ', primary' : ''}`;
}
