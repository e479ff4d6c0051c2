/** The desktop's XSETTINGS: https://specifications.freedesktop.org/xsettings-spec/0.5/ */
import type { XConnection } from './connection.js';

const MSB_FIRST = 1;
const WORD = 4;

/** Nothing where no settings manager runs, as on a private desktop, or where it has no such setting. */
export async function numberSetting(x: XConnection, name: string, signal: AbortSignal): Promise<number | undefined> {
  const owner = await x.request('GetSelectionOwner', [x.atoms._XSETTINGS_S0], signal);
  if (!owner) return undefined;
  const { data } = await x.property(owner, '_XSETTINGS_SETTINGS', signal);
  const start = data.indexOf(name);
  // The name is padded to whole words. A serial number follows, and then the value.
  const at = start + Math.ceil(name.length / WORD) * WORD + WORD;
  if (start < 0 || at + WORD > data.length) return undefined;
  return data[0] === MSB_FIRST ? data.readInt32BE(at) : data.readInt32LE(at);
}
