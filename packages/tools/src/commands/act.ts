import { onStep, type StepResult } from '@paneproof/engine';
import { invalid, printable } from '@paneproof/model';
import { z } from 'zod';
import { ACTION_NAMES, ACTIONS, type Action } from '../act/actions.js';
import { dangerOf } from '../act/dangerous-keys.js';
import { ACT_FIELDS, type ActInput } from '../act/fields.js';
import { refuseToOpenMenu } from '../act/menu-grab.js';
import { printChanges, startVerifying } from '../act/verify.js';
import type { RunningApp } from '../apps.js';
import { type Context, defineCommand, type Result } from '../command.js';
import { checkFields } from '../fields.js';
import { watchFocus } from '../focus.js';
import { checkTarget, withLocated } from '../locate.js';
import { withExtra } from '../reply.js';

type Input = ActInput & { action: keyof typeof ACTIONS };

const FOR_ALL = ['target', 'app', 'input', 'verify'];
const FOR_SOME = Object.keys(ACT_FIELDS).filter((name) => !FOR_ALL.includes(name));

export const act = defineCommand({
  name: 'act',
  summary: 'act on one element, by ref or selector',
  description:
    'It waits until the element can be used, and sends the action once. Without allow_focus it uses accessibility ' +
    "actions alone, and refuses what needs the pointer or keys. Without a target, press and type go to the app's focus.",
  fields: { action: z.enum(ACTION_NAMES).describe('what to do'), ...ACT_FIELDS },
  positionals: ['action', 'target', 'value'],
  check,
  async run(input, context) {
    const { onElement, onApp }: Action = ACTIONS[input.action];
    const { target, app } = input;
    if (onElement && target !== undefined) {
      return withLocated(context, { target, app }, async (located) => {
        const { running, locator } = located;
        if (input.action === 'click' || input.action === 'expand') await refuseToOpenMenu(context, located);
        const send = () => onElement(locator, input, { ...context, pid: running.pid });
        return perform(input, context, running, send, String(locator));
      });
    }
    const running = await context.apps.one(app);
    return perform(input, context, running, async () => onApp?.(running.app, input, context));
  },
});

function check(input: Input): void {
  const { action: name, target, value, values } = input;
  const action: Action = ACTIONS[name];
  const needs = action.onApp ? action.needs : ['target', ...(action.needs ?? [])];
  if (action.onElement && action.onApp && target !== undefined && value === undefined)
    throw invalid(`${name} needs value. It follows the target; without a target, write --value.`);
  checkFields(name, input, { needs, takes: action.takes, among: FOR_SOME });
  if (action.onElement) checkTarget(target);
  checkTarget(input.to);
  if (name === 'select_option' && (value === undefined) === (values === undefined))
    throw invalid('select_option needs either value or values');
  if (name === 'select_menu' && (target === undefined) === (values === undefined))
    throw invalid('select_menu needs either a target such as "File > Save As", or values');
  if (name === 'scroll' && !input.dx && !input.dy) throw invalid('scroll needs dx or dy');
  const danger = name === 'press' && value !== undefined ? dangerOf(value) : undefined;
  if (danger && !input.force) {
    const suggestion = 'If that is meant, repeat it with force (--force).';
    throw withExtra(invalid(`this key combination may ${danger}, so it needs force`), { suggestion });
  }
}

/** The result never repeats `value`, which may be a password. */
function perform(
  { action, target, values, verify }: Input,
  context: Context,
  running: RunningApp,
  send: () => Promise<unknown>,
  selector?: string,
): Promise<Result> {
  return context.checkpoints.under(running.pid, async () => {
    const verification = verify ? await startVerifying(running, context) : undefined;
    const focusNow = await watchFocus(context);
    let sent: Promise<StepResult> | undefined;
    const stopListening = onStep(context.desktop, (step) => {
      if (step.kind === 'action') sent = step.finished;
    });
    const selected = await send().finally(stopListening);
    const delivery = (await sent)?.delivery ?? null;
    const verified = await verification?.();
    const data = { action, selector, delivery, ...(Array.isArray(selected) && { selected }), ...(await focusNow()) };

    const what = selector ?? target ?? values?.join(' > ') ?? running.name;
    const lines = [printable(`${ACTIONS[action].done} ${what}`)];
    if (!data.focus_unchanged) lines.push('The foreground has changed.');
    if (verified?.changes) lines.push(...(verified.changes.length ? printChanges(verified.changes) : ['No change.']));
    if (verified?.verify_error) lines.push(`What changed is not known: ${verified.verify_error}`);
    return { data: { ...data, ...verified }, text: lines.join('\n') };
  });
}
