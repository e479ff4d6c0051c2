import { describeElement } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { NotYet } from '../calls/retry.js';
import type { AppContext } from '../context.js';
import type { Find } from './actionability.js';

/** For each app, the call that is setting an element, by the element's key. */
const claims = new WeakMap<AppContext, Map<string, Call>>();

/**
 * Gives `body` a way to find the element that waits while another call is setting it. Two calls that both saw a box
 * unchecked would both toggle it.
 */
export async function exclusively(call: Call, find: Find, body: (find: Find) => Promise<void>): Promise<void> {
  let release = (): void => {};
  const findAlone: Find = async () => {
    const found = await find();
    const { app, element } = found;
    const holders = claims.get(app) ?? new Map<string, Call>();
    claims.set(app, holders);
    const holder = holders.get(element.key);
    if (holder === call) return found;
    release();
    if (holder && !holder.signal.aborted) throw new NotYet(`another call is setting ${describeElement(element)}`);
    holders.set(element.key, call);
    release = () => {
      if (holders.get(element.key) === call) holders.delete(element.key);
    };
    return found;
  };
  try {
    await body(findAlone);
  } finally {
    release();
  }
}
