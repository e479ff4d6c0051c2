import { lookUp, retryStep, Step } from '@paneproof/engine';
import { describeElement, hasState, isMenuItem, PaneproofError } from '@paneproof/model';
import type { Context } from '../command.js';
import type { Located } from '../locate.js';
import { withExtra } from '../reply.js';

/** A menu or list that is left open takes every key and click, also from another app that is in front. */
export async function refuseToOpenMenu(context: Context, { running, target }: Located): Promise<void> {
  if (context.allowFocus || running.windows.some(({ active }) => active)) return;
  const { matches } = await context.untraced(() =>
    retryStep(target, Step.read('locator.tree', 'Look at'), { timeout: context.timeout }, (call) =>
      lookUp(call, target),
    ),
  );
  const [element, other] = matches;
  if (!element || other || !hasState(element, 'collapsed')) return;
  const isMenu = isMenuItem(element);
  if (!isMenu && element.role !== 'combobox') return;
  const message = `to open ${describeElement(element)} takes the keyboard from the app in front, which needs allow_focus.`;
  throw withExtra(new PaneproofError('FOCUS_NOT_ALLOWED', message), {
    suggestion: `Choose in one step with ${isMenu ? 'select_menu' : 'select_option'}, or repeat it with allow_focus.`,
  });
}
