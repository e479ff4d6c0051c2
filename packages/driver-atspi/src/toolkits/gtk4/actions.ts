/** The actions that an element offers, which may be those of a widget inside it. */
import type { NativeRole } from '../../atspi/protocol.js';
import { openerOf, treeExpanderIn } from './anatomy.js';
import { clickIsDue } from './clock.js';
import type { Widget } from './widget.js';

/** An action under the name that other toolkits have for it. */
export interface WidgetAction {
  name: string;
  run(): Promise<boolean>;
}

/** Any other widget lists the `GAction`s that it holds, such as a label's `clipboard.copy`. */
const WITH_OWN_ACTIONS = new Set<NativeRole>([
  'push button',
  'toggle button',
  'link',
  'check box',
  'switch',
  'radio button',
  'combo box',
  'menu item',
  'check menu item',
  'radio menu item',
]);

export async function actionsOf(widget: Widget, role: NativeRole): Promise<WidgetAction[]> {
  if (role === 'tree item' || role === 'table cell') {
    const expander = await treeExpanderIn(widget);
    return expander ? actionNamed(expander, 'listitem.toggle-expand', 'expand or contract') : [];
  }
  if (!WITH_OWN_ACTIONS.has(role)) return [];
  const actor = (await openerOf(widget)) ?? widget;
  const own = (await actor.actionNames()).filter((name) => /^\w+$/.test(name));
  return (await Promise.all(own.map((name) => actionNamed(actor, name)))).flat();
}

export async function actionNamed(widget: Widget, native: string, name = native): Promise<WidgetAction[]> {
  const index = (await widget.actionNames()).indexOf(native);
  const run = async (): Promise<boolean> => {
    if (!(await widget.command('Action', 'DoAction', 'i', index))) return false;
    if (native === 'click' || native === 'default.activate') await clickIsDue(widget.signal);
    return true;
  };
  return index < 0 ? [] : [{ name, run }];
}
