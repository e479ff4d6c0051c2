/** Windows inside a window, as a multiple-document app has. */
import type { Cover, LiveElement } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import type { Resolved } from '../lookup.js';
import { catchUp } from './catch-up.js';

/** The child window that holds the element, if it is another such window that covers it. */
export function coveredChildWindow({ element, index }: Resolved, cover: Cover | undefined): LiveElement | undefined {
  if (!cover?.isChildWindow || cover.modal) return undefined;
  return [element, ...index.ancestors(element)].find(({ isChildWindow }) => isChildWindow);
}

export async function raiseChildWindow(call: Call, { app }: Resolved, window: LiveElement): Promise<void> {
  call.checkTime();
  if (await app.driver.perform(window.key, { type: 'focus' }, call.signal)) await catchUp(call, app);
}
