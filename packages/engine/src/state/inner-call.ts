import { abortable } from '@paneproof/model';
import { Call } from '../calls/call.js';
import type { InputMode } from '../context.js';

interface InnerCallOptions {
  timeout: number;
  waitingFor: string;
  input?: InputMode;
  /** Whether the outer call goes on to use the elements that this one reads. */
  keepsElements?: true;
}

/** Runs a part of a call under a nearer deadline, so that the call can go on when the part fails. */
export async function innerCall<T>(
  outer: Call,
  { timeout, waitingFor, input = outer.input, keepsElements }: InnerCallOptions,
  body: (call: Call) => Promise<T>,
): Promise<T> {
  outer.checkTime();
  const { desktop, app } = outer;
  const limit = Math.max(1, Math.round(Math.min(timeout, outer.remaining)));
  const call = new Call({ desktop, app, input, waitingFor, timeout: Number.isFinite(limit) ? limit : 0 });
  try {
    const result = await abortable(body(call), call.signal);
    if (keepsElements) call.endWith(outer);
    else call.end();
    return result;
  } catch (error) {
    call.end();
    throw error;
  } finally {
    outer.delivery ??= call.delivery;
  }
}
