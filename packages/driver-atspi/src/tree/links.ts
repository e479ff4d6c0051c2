import { type LiveElement, type Rect, type State, union } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import { SCREEN_COORDINATES } from '../atspi/protocol.js';
import type { TextLink } from '../atspi/toolkit.js';
import { viewportOf } from './geometry.js';
import { madeUp, origins, type Scan } from './scan.js';

const INHERITED: State[] = ['disabled', 'hidden', 'offscreen'];
/** More characters than a line has. */
const MOST_MEASURED = 200;

/** Where a link leads; nothing if the toolkit does not say. */
export async function urlOf(link: Accessible): Promise<string | undefined> {
  return ((await link.implements('Hyperlink')) && (await link.ask<string>('Hyperlink', 'GetURI', 'i', 0))) || undefined;
}

/** The links in a label's text, which are not among its children. */
export async function buildLinks(
  scan: Scan,
  label: Accessible,
  { states }: Pick<LiveElement, 'states'>,
): Promise<LiveElement[]> {
  const links = (await label.peer.toolkit.linksIn?.(label)) ?? [];
  const inherited = states.filter((state) => INHERITED.includes(state));
  return Promise.all(links.map((link) => buildLink(scan, label, link, inherited)));
}

async function buildLink(
  scan: Scan,
  label: Accessible,
  { start, end, url }: TextLink,
  states: State[],
): Promise<LiveElement> {
  const name = (await label.ask<string>('Text', 'GetText', 'ii', start, end))?.trim() ?? '';
  const link = madeUp(`${label.key}/link/${start}/${name}`, 'link', name, [...states], []);
  if (scan.facets.includes('properties')) link.url = url;
  if (scan.facets.includes('bounds') && !states.includes('hidden'))
    [link.bounds, link.viewport] = await Promise.all([firstLineOf(label, start, end), viewportOf(label)]);
  origins.set(link, {
    node: label,
    async rebuild(again, fresh) {
      const now = fresh && (await again.build.element(again, fresh, await fresh.peer.toolkit.visibility(fresh)));
      return fresh && now && (await buildLinks(again, fresh, now)).find(({ key }) => key === link.key);
    },
  });
  return link;
}

/** The box around a link that wraps would have other text in its middle. */
async function firstLineOf(label: Accessible, start: number, end: number): Promise<Rect | undefined> {
  const { scale } = label.frame;
  const characters = Array.from({ length: Math.min(end - start, MOST_MEASURED) }, async (_, at): Promise<Rect> => {
    const box = await label.askAll('Text', 'GetCharacterExtents', 'iu', start + at, SCREEN_COORDINATES);
    const [x = 0, y = 0, width = 0, height = 0] = (box ?? []).map((value) => Number(value) * scale);
    // A character of text that runs from right to left has a negative width.
    return { x: Math.min(x, x + width), y, width: Math.abs(width), height };
  });
  const [first, ...rest] = (await Promise.all(characters)).filter(({ width, height }) => width > 0 && height > 0);
  return first && rest.filter(({ y }) => y === first.y).reduce(union, first);
}
