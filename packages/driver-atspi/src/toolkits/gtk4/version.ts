import type { Peer } from '../../atspi/peer.js';

const FIRST_RECENT = 10;

/**
 * GTK 4.10 rebuilt its accessibility. Since then it leaves out most of what is not drawn and numbers a list's rows, but
 * no longer knows which points are inside a widget.
 */
export function isRecent({ version }: Peer): boolean {
  return Number(version.split('.')[1]) >= FIRST_RECENT;
}
