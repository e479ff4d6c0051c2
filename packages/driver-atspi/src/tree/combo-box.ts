import type { Accessible } from '../atspi/accessible.js';
import { childrenWithRole } from '../atspi/children.js';
import type { Reference } from '../atspi/protocol.js';
import { wholeText } from './text.js';

/** The field inside a combo box that can be typed into. */
export async function comboField(combo: Accessible): Promise<Accessible | undefined> {
  return (await childrenWithRole(combo, 'text'))[0] ?? (await childrenWithRole(combo, 'entry'))[0];
}

/** What the combo box shows; nothing if the toolkit does not say. */
export function comboValue(combo: Accessible): Promise<string | undefined> {
  return combo.once(comboValue, async () => {
    const field = await comboField(combo);
    if (field) return (await wholeText(field)) ?? '';
    if (combo.peer.toolkit.choiceOf) return combo.peer.toolkit.choiceOf(combo);
    if (!(await combo.implements('Selection'))) return combo.name();
    return (await combo.childAt(await combo.ask<Reference>('Selection', 'GetSelectedChild', 'i', 0))?.name()) ?? '';
  });
}
