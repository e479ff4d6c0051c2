import { describeElement } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet } from '../calls/retry.js';
import { type Resolved, windowOf } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';
import { withRealInput } from './delivery.js';
import { aimOrFail } from './pointer.js';

/** Opens the menu of an item that does not say whether it has one. A click would run the item if it has none. */
export async function openByHover(call: Call, item: Resolved): Promise<Resolved> {
  const own = windowOf(item);
  await withRealInput(call, own, () => aimOrFail(call, item));
  const attempt = async (): Promise<void> => {
    await item.app.driver.sync(call.signal);
    const root = await item.app.driver.read({ facets: [], hidden: false, wanted: [] }, call.signal);
    const newest = root.children.findLast(({ window }) => window?.kind === 'popup');
    if (!newest || newest.window?.id === own?.id) throw new NotYet(`${describeElement(item.element)} opens no menu`);
  };
  const result = await keepTrying(call, attempt, TIMEOUTS.submenu);
  if (result instanceof NotYet) throw result;
  return item;
}
