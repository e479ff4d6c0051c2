import { ignoreError, within } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import type { AppContext } from '../context.js';

/** An app whose handler runs longer has taken the action all the same; the next call waits for it. */
const CATCH_UP = 500;

/** Waits a little for the app to handle what was sent. An app that ends or blocks on it is no failure of the action. */
export async function catchUp(call: Call, app: AppContext): Promise<void> {
  const caughtUp = app.driver.sync(call.signal).catch(ignoreError('waiting for the app to take the input'));
  await within(Math.min(CATCH_UP, call.remaining), caughtUp);
}
