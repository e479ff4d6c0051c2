import { ignoreError, within } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import type { AppContext } from '../context.js';
import { TIMEOUTS } from '../timeouts.js';

/** Waits a little for the app to handle what was sent. An app that ends or blocks on it is no failure of the action. */
export async function catchUp(call: Call, app: AppContext): Promise<void> {
  const caughtUp = app.driver.sync(call.signal).catch(ignoreError('waiting for the app to take the input'));
  await within(Math.min(TIMEOUTS.catchUp, call.remaining), caughtUp);
}
