import type { Notification } from '@paneproof/engine';
import { invalid, type NotificationInfo, PaneproofError, printable } from '@paneproof/model';
import { z } from 'zod';
import { defineCommand } from '../command.js';
import { withExtra } from '../reply.js';

export const notifications = defineCommand({
  name: 'notifications',
  summary: "list the desktop's notifications, choose an action of one, or dismiss one or all",
  fields: {
    action: z.enum(['list', 'act', 'dismiss', 'dismiss_all']).default('list').describe('what to do'),
    id: z
      .union([z.string().min(1), z.int()])
      .optional()
      .describe('for act and dismiss: which one, as list gives it'),
    choice: z.string().optional().describe("for act: an action's id or label; without it, the default action"),
  },
  positionals: ['action', 'id', 'choice'],
  check({ action, id, choice }) {
    const takesId = action === 'act' || action === 'dismiss';
    if (takesId !== (id !== undefined)) throw invalid(`${action} ${takesId ? 'needs an' : 'takes no'} id`);
    if (choice !== undefined && action !== 'act') throw invalid(`${action} takes no choice`);
  },
  async run({ action, id, choice, timeout }, { desktop }) {
    const all = await desktop.notifications();
    if (action === 'list')
      return { data: { notifications: all.map(toNotificationInfo) }, text: print(all) || 'No notification.' };
    const chosen = action === 'dismiss_all' ? all : [pick(all, String(id))];
    const done: NotificationInfo[] = [];
    const failures: Error[] = [];
    // One that cannot be dismissed must not keep the others.
    for (const each of chosen) {
      await (action === 'act' ? each.act(choice, { timeout }) : each.dismiss({ timeout })).then(
        () => done.push(toNotificationInfo(each)),
        (error: Error) => failures.push(error),
      );
    }
    const data = { [action === 'act' ? 'acted_on' : 'dismissed']: done };
    if (failures[0])
      throw withExtra(failures[0], { suggestion: LIST_AGAIN, ...(done.length > 0 && { details: data }) });
    return { data, text: `${action === 'act' ? 'Acted on' : 'Dismissed'} ${done.length}.\n${print(done)}`.trim() };
  },
});

const LIST_AGAIN = 'See with notifications list which show now, and what each offers.';

function pick(all: Notification[], id: string): Notification {
  const found = all.find((each) => each.id === id);
  if (found) return found;
  const error = new PaneproofError('STALE_REF', `no notification has the id ${JSON.stringify(id)}`);
  throw withExtra(error, { suggestion: LIST_AGAIN });
}

export function toNotificationInfo({ id, app, title, body, actions }: NotificationInfo): NotificationInfo {
  return { id, app, title, body, actions };
}

function print(all: NotificationInfo[]): string {
  const lines = all.map(({ id, app, title, body, actions }) => {
    const texts = [title, body].filter(Boolean).map((text) => JSON.stringify(text));
    const offers = actions.map((action) => JSON.stringify(action.label || action.id));
    const facts = [app && `from ${app}`, offers.length > 0 && `offers ${offers.join(', ')}`].filter(Boolean);
    return printable([id, ...texts].join(' ') + (facts.length > 0 ? `  # ${facts.join('; ')}` : ''));
  });
  return lines.join('\n');
}
