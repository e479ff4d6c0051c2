/** Chromium ignores a click on a dialog of its own that has just opened. */
import { type Command, type Cover, type LiveElement, PaneproofError, type Point } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { pageOf } from '../web/ancestry.js';
import { coverOf as coverInPage } from '../web/cover.js';
import { perform as performInPage } from '../web/perform.js';
import { isGuarded } from './pages.js';

export async function coverOf(node: Accessible, point: Point): Promise<{ cover?: Cover } | undefined> {
  if ((await pageOf(node)) || !(await isGuarded(node))) return coverInPage(node, point);
  return { cover: { role: 'dialog', name: '', notReady: 'the dialog has just opened, and still ignores clicks' } };
}

export async function perform(element: LiveElement, node: Accessible, command: Command): Promise<boolean | undefined> {
  // To wait here could send the command after its deadline.
  if (command.type === 'invoke' && !(await pageOf(node)) && (await isGuarded(node)))
    throw new PaneproofError('STALE_REF', 'Chromium ignores a click on a dialog that has only just opened');
  return performInPage(element, node, command);
}
