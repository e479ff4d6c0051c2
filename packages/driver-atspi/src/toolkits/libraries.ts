import type { Accessible } from '../atspi/accessible.js';
import { hasLoaded } from '../processes/proc.js';

/** By the signal of a read, so that a library which is loaded later is seen. */
const answers = new WeakMap<AbortSignal, Map<string, boolean>>();

/** Whether the object's process has loaded the library. It is looked up once in a read. */
export function hasLoadedDuring({ peer, signal }: Accessible, library: string): boolean {
  const known = answers.get(signal) ?? new Map<string, boolean>();
  const key = `${peer.pid} ${library}`;
  const answer = known.get(key) ?? hasLoaded(peer.pid, library);
  answers.set(signal, known.set(key, answer));
  return answer;
}
