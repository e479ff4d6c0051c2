import { ignoreError, type LiveElement } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import type { Resolved } from '../lookup.js';

/** Keys have been sent, so an app that has changed must not make the whole try start again. */
export function readBetweenKeys(call: Call, { app, element }: Resolved): Promise<LiveElement | undefined> {
  return app.driver
    .reread(element.key, { facets: ['text'], deep: false }, call.signal)
    .catch(ignoreError('reading the field between keys'));
}
