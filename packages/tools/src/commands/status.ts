import { contextOf, runStep, Step, version } from '@paneproof/engine';
import { describeApp } from '../apps.js';
import { defineCommand } from '../command.js';
import { foregroundOf } from '../focus.js';
import { describeWindow } from '../windows.js';
import { describeCheckpoint } from './checkpoint.js';

export const status = defineCommand({
  name: 'status',
  summary: 'say which desktop this is, what is in front, and whether a restore is due',
  description: 'Its env holds the variables that another program needs to join this desktop.',
  fields: {},
  readOnly: true,
  async run({ timeout }, context) {
    const desktop = contextOf(context.desktop);
    const { driver } = desktop;
    const spec = Step.read('desktop.status', 'Read status');
    const [displays, pointer] = await runStep({ desktop }, spec, { timeout }, ({ signal }) =>
      Promise.all([driver.displays(signal), driver.input.pointerPosition(signal)]),
    );
    const [apps, foreground] = await Promise.all([context.apps.all(), foregroundOf(context)]);
    const checkpoints = context.checkpoints.list();
    const data = {
      version: version(),
      platform: process.platform,
      private: driver.isPrivate,
      allow_focus: context.allowFocus,
      displays,
      pointer,
      foreground: foreground ?? null,
      apps: apps.map(({ name, pid, launched }) => ({ name, pid, launched })),
      checkpoints,
      restore_due: checkpoints.some(({ restore_due }) => restore_due),
      home: driver.home,
      env: driver.env,
    };
    const sizes = displays.map(({ bounds }) => `${bounds.width}×${bounds.height}`).join(' and ');
    const lines = [
      `paneproof ${version()} on ${driver.isPrivate ? 'a private' : 'the current'} desktop, ${sizes}`,
      `allow_focus: ${context.allowFocus}`,
      `Pointer: ${pointer.x},${pointer.y}`,
      `In front: ${foreground ? describeWindow(foreground) : 'no window'}`,
      ...apps.map((app) => `App: ${describeApp(app)}`),
      ...checkpoints.map((each) => `Checkpoint: ${describeCheckpoint(each)}`),
    ];
    return { data, text: lines.join('\n') };
  },
});
