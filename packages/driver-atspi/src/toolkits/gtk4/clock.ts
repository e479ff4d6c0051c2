/** What GTK 4 does on a timer, and announces in no way. */
import { setTimeout as delay } from 'node:timers/promises';
import { abortable } from '@paneproof/model';
import type { Peer } from '../../atspi/peer.js';

/** It lays widgets out once a frame, at 60 Hz without a compositor. */
const FRAME = 17;
/** An activated button looks pressed for this long, is clicked only then, and ignores another activation meanwhile. */
const PRESS_ANIMATION = 252;

/** Resolves when what has changed so far has been laid out. A frame gives way to our calls, but not to two in turn. */
export async function nextFrame(peer: Peer, signal: AbortSignal): Promise<void> {
  await peer.roundTrip(signal);
  await abortable(delay(FRAME), signal);
  await peer.roundTrip(signal);
  await peer.roundTrip(signal);
}

/** Resolves when the click of a button that has just been activated is due, and so comes before any later call. */
export function clickIsDue(signal: AbortSignal): Promise<void> {
  return abortable(delay(PRESS_ANIMATION), signal);
}
