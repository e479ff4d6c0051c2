import { listNotifications, NotYet } from '@paneproof/engine';
import { invalid, type NotificationInfo, printable, quoted, textTest } from '@paneproof/model';
import { z } from 'zod';
import { appsFitting } from '../apps.js';
import { type Context, defineCommand, type InputOf, type Result } from '../command.js';
import { appField, checkFields } from '../fields.js';
import { checkTarget } from '../locate.js';
import { waitOnDesktop } from '../wait/desktop.js';
import { ELEMENT_STATES, type ElementState, waitForElement, waitForMenu, waitForText } from '../wait/element.js';
import { describeWindow, listWindows, windowsFitting, windowsOf } from '../windows.js';
import { toNotificationInfo } from './notifications.js';

const OTHER_NAMES: Record<string, ElementState> = { open: 'visible', closed: 'hidden' };

const FIELDS = {
  for: z.enum(['element', 'text', 'window', 'menu', 'notification']).describe('what to wait for'),
  target: z
    .string()
    .min(1)
    .optional()
    .describe("an element's ref or selector; a text; a part of a window's title or of a notification; a menu's name"),
  state: z
    .enum(['open', 'closed', ...ELEMENT_STATES])
    .default('visible')
    .describe('open means visible, and closed means hidden; the others are for an element'),
  text: z.string().min(1).optional().describe('for an element, a text that it must hold'),
  app: appField,
};
type Input = InputOf<typeof FIELDS>;

export const wait = defineCommand({
  name: 'wait',
  summary: 'wait for an element, a text, a window, a menu or a notification to come or go',
  description: 'It waits 10 s unless there is a timeout, and meanwhile the commands of other callers go on.',
  fields: FIELDS,
  positionals: ['for', 'target'],
  readOnly: true,
  check(input) {
    const state = OTHER_NAMES[input.state] ?? input.state;
    const needs = input.for === 'element' || input.for === 'text' ? ['target'] : [];
    checkFields(`wait for ${input.for}`, input, { needs, among: input.for === 'element' ? [] : ['text'] });
    if (input.for === 'element') checkTarget(input.target);
    else if (state !== 'visible' && state !== 'hidden') throw invalid(`only an element can be ${state}`);
    if (input.text !== undefined && (state === 'hidden' || state === 'detached'))
      throw invalid('to wait for a text to go, wait for text with the state hidden');
  },
  run(input, context) {
    const { app, target, text } = input;
    const state = OTHER_NAMES[input.state] ?? (input.state as ElementState);
    const goes = state === 'hidden';
    switch (input.for) {
      case 'element':
        return waitForElement(context, { app, target: target ?? '', state, text });
      case 'text':
        return waitForText(context, { app, text: target ?? '', goes });
      case 'menu':
        return waitForMenu(context, { app, name: target, goes });
      case 'window':
        return waitForWindow(input, goes, context);
      case 'notification':
        return waitForNotification(input, goes, context);
    }
  },
});

/** It asks only the window system, so it also serves for an app that has not started, has ended or has no tree. */
function waitForWindow({ app, target }: Input, goes: boolean, context: Context): Promise<Result> {
  const which = target === undefined ? 'a window' : `the window ${JSON.stringify(target)}`;
  const what = `${which}${app === undefined ? '' : ` of ${app}`} to ${goes ? 'close' : 'open'}`;
  return waitOnDesktop(context, what, async () => {
    const apps = await context.apps.all();
    const all = windowsOf(app === undefined ? apps : appsFitting(apps, app));
    const fitting = target === undefined ? all : windowsFitting(all, target);
    const window = fitting.at(-1)?.info;
    if ((window === undefined) !== goes) {
      const explain = (): string[] => [`Open now: ${windowsOf(apps).length}`, ...listWindows(windowsOf(apps))];
      throw new NotYet(goes ? 'it is still open' : 'no such window', { explain });
    }
    return { data: { window: window ?? null }, text: window ? describeWindow(window) : 'It is closed.' };
  });
}

/** Here `app` is what the sender calls itself, since it need not have a window. */
function waitForNotification({ app, target }: Input, goes: boolean, context: Context): Promise<Result> {
  const holds = (wanted: string | number | undefined, text: string): boolean =>
    wanted === undefined || textTest({ kind: 'loose', text: String(wanted) })(text);
  const describe = ({ app: sender, title, body }: NotificationInfo): string =>
    printable(`${sender}: ${quoted(title)} ${quoted(body)}`);
  const what = `a notification${target === undefined ? '' : ` with ${JSON.stringify(target)}`}${goes ? ' to go' : ''}`;
  return waitOnDesktop(context, what, async (call) => {
    const all = await listNotifications(call);
    const found = all.findLast((each) => holds(app, each.app) && holds(target, `${each.title} ${each.body}`));
    if ((found === undefined) !== goes) {
      const explain = (): string[] => [`Showing now: ${all.length}`, ...all.map((each) => `  ${describe(each)}`)];
      throw new NotYet(goes ? 'it still shows' : 'no such notification', { explain });
    }
    if (!found) return { data: { notification: null }, text: 'It is gone.' };
    return { data: { notification: toNotificationInfo(found) }, text: describe(found) };
  });
}
