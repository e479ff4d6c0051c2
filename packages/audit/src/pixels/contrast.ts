/** WCAG's minimum contrast, judged from pixels alone: no toolkit tells accessibility its true colours. */
import type { Picture } from '@paneproof/engine';
import { type Element, hasState, intersect, isField, isMenuItem, type Rect, textOf } from '@paneproof/model';
import type { Inspection } from '../inspection.js';
import { isEnabled, isHeader, isItem, isPressable, isText } from '../kinds.js';
import { visibleBox } from '../layout.js';
import { textContrast } from '../rules/live.js';
import { type Hit, type Problem, review } from '../rules/rule.js';
import { type AuditTree, contentOf } from '../tree.js';
import { channelsOf, contrastRatio, distance, fromChannels, hexOf } from './colour.js';
import { type Glyph, readLettering } from './glyphs.js';

const NORMAL_TEXT = 4.5;
const LARGE_TEXT = 3;
/** The height of a capital in logical pixels: at 18 points, which is large, and at 14, which is large if it is bold. */
const LARGE_CAPITAL = 17;
const BOLD_CAPITAL = 13;
/** Somewhere, a smoothed letter covers at least this much of a pixel. */
const LEAST_COVER = 0.8;
/** Thin letters look paler than they are, and an icon beside them may be darker. This rank among them is neither. */
const TYPICAL_RANK = 0.75;
/** Letters that agree this closely on their strongest colour have reached their true one. */
const SAME_COLOUR = 1;
const AGREEING = 3;
/** A button's gradient stays this close to the colour that it is made from. */
const SHADING = 16;
/** Less plain background than this is a picture or a pattern. */
const PLAIN_ENOUGH = 0.45;
/** Of a document, the top left is enough. */
const LARGEST_SAMPLE = { width: 1200, height: 240 };
const LETTERS = /[\p{L}\p{N}]/gu;

export function checkContrast({ tree, covered, pictures }: Inspection): Hit[] {
  const overlays = tree.shown.filter((element) => hasState(element, 'modal') || element.role === 'menu');
  return tree.shown.flatMap((element) => {
    const picture = pictures.get(tree.window(element));
    const text = picture && covered.has(element) && drawnText(element, tree);
    const box = text ? visibleBox(element, tree) : undefined;
    const area = picture && box && intersect(box, picture);
    // What is half scrolled away, or under a popover, shows only parts of its letters.
    if (!text || !area || (area.height < (element.bounds?.height ?? 0) && !isField(element.role))) return [];
    const isUnder = (overlay: Element): boolean =>
      tree.window(overlay) === tree.window(element) &&
      !tree.nested(overlay, element) &&
      Boolean(overlay.bounds && intersect(overlay.bounds, area));
    const problem = !overlays.some(isUnder) && judgeText(element, text, picture, area, tree);
    return problem ? [{ rule: textContrast, element, problem }] : [];
  });
}

/** The text that the element may draw itself. WCAG excepts what is disabled. */
function drawnText(element: Element, tree: AuditTree): string | undefined {
  if (!isEnabled(element) || hasState(element, 'password') || tree.above(element, (each) => !isEnabled(each))) return;
  if (isField(element.role)) return element.role === 'slider' || element.selectedText ? undefined : element.value;
  const hasCaption = isPressable(element) || isMenuItem(element) || isHeader(element) || element.role === 'tab';
  const isLeaf = !contentOf(element).some((child) => !hasState(child, 'hidden') && child.role !== 'img');
  return isLeaf && (isText(element) || isItem(element) || hasCaption) ? textOf(element) : undefined;
}

function judgeText(element: Element, text: string, picture: Picture, box: Rect, tree: AuditTree): Problem | undefined {
  const { scale } = tree;
  const letters = text.slice(0, LARGEST_SAMPLE.width).match(LETTERS)?.length ?? 0;
  if (letters === 0) return undefined;
  const width = Math.min(box.width, LARGEST_SAMPLE.width * scale);
  const height = isField(element.role) ? Math.min(box.height, LARGEST_SAMPLE.height * scale) : box.height;
  const lettering = readLettering(picture, { ...box, width, height }, scale);
  const glyphs = withoutMark(element, lettering.glyphs);
  // A control that has a name may well show only an icon.
  const surelyDrawn = isText(element);
  if (!surelyDrawn && !isField(element.role) && !looksLikeText(glyphs, letters)) return undefined;
  if (lettering.plain < PLAIN_ENOUGH) return review('Its background is not plain, so its contrast cannot be measured.');

  const ratioOf = ({ colour, background }: Glyph): number => contrastRatio(colour, background);
  const ranked = glyphs.toSorted((a, b) => ratioOf(a) - ratioOf(b));
  const typical = ranked[Math.floor(TYPICAL_RANK * ranked.length)];
  if (!typical)
    return surelyDrawn ? review('No letters stand out from its background. Can its text be seen?') : undefined;

  const heights = glyphs.map(({ box }) => box.height / scale).sort((a, b) => a - b);
  const capital = heights[Math.floor(TYPICAL_RANK * heights.length)] ?? 0;
  const needed = capital >= LARGE_CAPITAL ? LARGE_TEXT : NORMAL_TEXT;
  const ratio = ratioOf(typical);
  if (ratio >= needed) return undefined;

  const shown = (Math.floor(ratio * 100) / 100).toFixed(2);
  const message = `Its text, ${hexOf(typical.colour)} on ${hexOf(typical.background)}, has a contrast of ${shown} to 1, and needs ${needed}.`;
  const atBest = contrastRatio(trueColourAtMost(typical, glyphs), typical.background);
  if (atBest >= needed) return review(`${message} Its letters are thin, so their true colour may be enough.`);
  if (capital >= BOLD_CAPITAL && atBest >= LARGE_TEXT) return review(`${message} If it is large or bold, 3 is enough.`);
  const hasAccent = tree
    .toolkit(element)
    .accents?.some((accent) => [typical.colour, typical.background].some((each) => distance(accent, each) <= SHADING));
  const isStyled = (each: Element): boolean => isHeader(each) || (isItem(each) && hasState(each, 'selected'));
  const isThemed = hasAccent || isStyled(element) || tree.above(element, isStyled);
  return isThemed ? review(`${message} These colours usually come from the theme.`) : message;
}

/** A check box's or radio button's mark is square, and comes first. */
function withoutMark({ role }: Element, glyphs: Glyph[]): Glyph[] {
  if (role !== 'checkbox' && role !== 'radio') return glyphs;
  const [mark] = glyphs.toSorted((a, b) => a.box.x - b.box.x);
  return glyphs.filter(({ box }) => mark && box.x >= mark.box.x + mark.box.width);
}

/** Words are wider than high. A single letter cannot be told from an icon. */
function looksLikeText(glyphs: Glyph[], letters: number): boolean {
  const [first] = glyphs;
  if (!first) return false;
  const span = glyphs.reduce((sum, { box }) => sum + box.width, 0);
  const height = glyphs.reduce((most, { box }) => Math.max(most, box.height), 0);
  return span >= height * (letters > AGREEING ? 1.6 : 1.2);
}

function trueColourAtMost({ colour, background }: Glyph, glyphs: Glyph[]): number {
  const agreeing = glyphs.filter((each) => distance(each.colour, colour) <= SAME_COLOUR).length;
  if (agreeing >= Math.max(AGREEING, glyphs.length / 2)) return colour;
  const base = channelsOf(background);
  return fromChannels(channelsOf(colour).map((value, at) => (base[at] ?? 0) + (value - (base[at] ?? 0)) / LEAST_COVER));
}
