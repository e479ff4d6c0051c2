import type { Accessible } from '../atspi/accessible.js';

/** Where a link leads; nothing if the toolkit does not say. */
export async function urlOf(link: Accessible): Promise<string | undefined> {
  return ((await link.implements('Hyperlink')) && (await link.ask<string>('Hyperlink', 'GetURI', 'i', 0))) || undefined;
}
