import type { Accessible } from '../../atspi/accessible.js';
import type { Reference } from '../../atspi/protocol.js';
import type { TextLink } from '../../atspi/toolkit.js';
import { wholeText } from '../../tree/text.js';

export async function linksIn(label: Accessible): Promise<TextLink[]> {
  const count = (await label.implements('Hypertext')) && (await label.ask<number>('Hypertext', 'GetNLinks'));
  if (!count) return [];
  // GTK counts a link's place in bytes, and all else in characters.
  const bytes = Buffer.from((await wholeText(label)) ?? '');
  const links = Array.from({ length: count }, async (_, at): Promise<TextLink> => {
    const link = label.childAt(await label.ask<Reference>('Hypertext', 'GetLink', 'i', at));
    const offset = async (name: string): Promise<number> =>
      [...bytes.toString('utf8', 0, (await link?.property<number>('Hyperlink', name)) ?? 0)].length;
    const url = link?.ask<string>('Hyperlink', 'GetURI', 'i', 0);
    const [start, end, address] = await Promise.all([offset('StartIndex'), offset('EndIndex'), url]);
    return { start, end, url: address };
  });
  return (await Promise.all(links)).filter(({ start, end }) => start < end);
}
