import { didYouMean, invalid, PaneproofError, printable } from '@paneproof/model';
import { z } from 'zod';
import { printChanges } from '../act/verify.js';
import type { Checkpoint } from '../checkpoints.js';
import { type Context, defineCommand, type InputOf, type Result } from '../command.js';
import { appField, checkFields } from '../fields.js';
import { watchFocus } from '../focus.js';
import { withExtra } from '../reply.js';

const MOST_CHECKPOINTS = 20;
const LONGEST_NAME = 100;

const FOR_SAVE = {
  files: z.array(z.string().min(1)).optional().describe('files and folders to record, which a restore then writes'),
  registry: z.array(z.string().min(1)).optional().describe('the same for keys under HKCU, on Windows'),
  ignore: z.array(z.string().min(1)).optional().describe('selectors of what to leave out, such as a clock'),
  strict: z.boolean().optional().describe('also record what only the app can set, such as texts and titles'),
  visit_tabs: z
    .boolean()
    .optional()
    .describe("false keeps it from selecting each tab for a moment, where only the current one's page can be read"),
};
const FIELDS = {
  action: z.enum(['save', 'diff', 'restore', 'drop', 'list']).describe('what to do'),
  name: z.string().min(1).max(LONGEST_NAME).default('default').describe("the checkpoint's name"),
  app: appField,
  ...FOR_SAVE,
};
type Input = InputOf<typeof FIELDS>;

export const checkpoint = defineCommand({
  name: 'checkpoint',
  summary: "save an app's state, see how it differs now, or restore it",
  description:
    'From save until drop, each command that changes the app or the clipboard answers with restore_due. ' +
    'A restore puts back values, selections and windows, but cannot undo what a button did.',
  fields: FIELDS,
  positionals: ['action', 'name'],
  check(input) {
    const among = Object.keys(FOR_SAVE);
    checkFields(input.action, input, { takes: input.action === 'save' ? among : [], among });
  },
  async run(input, context) {
    const { checkpoints } = context;
    const all = checkpoints.list();
    if (input.action === 'save') return save(input, context);
    if (input.action === 'list')
      return { data: { checkpoints: all }, text: all.map(describeCheckpoint).join('\n') || 'There is no checkpoint.' };

    const { action, name, timeout } = input;
    const saved = all.find((each) => each.name === name);
    const state = checkpoints.stateOf(name);
    if (!saved || !state) throw noSuchCheckpoint(name, all);
    if (action === 'drop') {
      checkpoints.drop(name);
      return { data: { name }, text: 'Dropped.' };
    }
    if (context.memory.isOnDisk)
      state.clipboard = await context.untraced(() => context.desktop.clipboard.read({ timeout }));
    // Another app may be named, such as the same program after a restart.
    const { app, pid } = await context.apps.one(input.app ?? saved.pid);
    if (action === 'diff') {
      const changes = [...(await app.diffState(state, { timeout }))];
      const restore_due = changes.length > 0;
      if (pid === saved.pid) checkpoints.put({ ...saved, restore_due });
      return { data: { name, changes, restore_due }, text: printChanges(changes).join('\n') || 'No change.' };
    }
    const focusNow = await watchFocus(context);
    const changes = [...(await app.restoreState(state, { files: saved.files, registry: saved.registry, timeout }))];
    checkpoints.put({ ...saved, pid, restore_due: false });
    return {
      data: { name, changes, restore_due: false, ...(await focusNow()) },
      text: changes.length > 0 ? ['Undone:', ...printChanges(changes)].join('\n') : 'Nothing had changed.',
    };
  },
});

async function save(input: Input, context: Context): Promise<Result> {
  const { name, registry, ignore, strict, visit_tabs: visitTabs, timeout } = input;
  if (context.checkpoints.list().filter((each) => each.name !== name).length >= MOST_CHECKPOINTS) {
    const error = new PaneproofError('LIMIT_EXCEEDED', `an agent may have ${MOST_CHECKPOINTS} checkpoints`);
    throw withExtra(error, { suggestion: 'Drop one that is no longer needed.' });
  }
  const running = await context.apps.one(input.app);
  const files = input.files?.map(context.resolvePath);
  const state = await running.app.captureState({ files, registry, ignore, strict, visitTabs, timeout });
  const saved = { name, app: running.name, pid: running.pid, files, registry, restore_due: false };
  const { unverifiable } = state;
  if (context.memory.isOnDisk) {
    state.clipboard = '';
    unverifiable.push({ target: 'clipboard', reason: 'without a session, it would be written to disk' });
  }
  context.checkpoints.put(saved, state);
  const notes = unverifiable.map(({ target, reason }) => printable(`Not recorded: ${target}: ${reason}`));
  return { data: { ...saved, unverifiable }, text: [`Saved ${describeCheckpoint(saved)}`, ...notes].join('\n') };
}

export function describeCheckpoint({ name, app, pid, restore_due }: Checkpoint): string {
  return printable(`${JSON.stringify(name)} of ${app} (pid ${pid})${restore_due ? ': a restore is due' : ''}`);
}

function noSuchCheckpoint(name: string, all: Checkpoint[]): PaneproofError {
  const hint = didYouMean(
    name,
    all.map((each) => each.name),
  );
  return withExtra(invalid(`there is no checkpoint ${JSON.stringify(name)}.${hint}`), {
    suggestion:
      'Save it first, in the same session and with the same agent_id. "checkpoint list" shows those there are.',
  });
}
