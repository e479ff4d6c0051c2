/** The HTML report's pictures: each window with its findings marked, and a close-up of each finding. */
import type { Picture } from '@paneproof/engine';
import {
  type Element,
  flatten,
  grow,
  hasState,
  intersect,
  type Rect,
  sameRect,
  shorten,
  typedTexts,
} from '@paneproof/model';
import { encodePng } from '@paneproof/vision';
import type { Inspection } from '../inspection.js';
import { isLayout } from '../kinds.js';
import { visibleBox } from '../layout.js';
import { html, type Markup } from './markup.js';

const BADGE = { digit: 8, padding: 6, height: 16, baseline: 12 };
/** Where a number may stand, in its own widths and heights from its element's corner. */
const SPOTS = [
  [0, 0],
  [0, -1],
  [1, 0],
  [1, -1],
  [0, 1],
  [0, -2],
  [-1, 0],
  [0, 2],
] as const;
/** Past so many in one window, numbers may cover each other. */
const MOST_MOVED = 500;
const CLOSE_UP = { width: 240, height: 90, margin: 12, mostShrunk: 2 };
const CAPTION = { inset: 3, size: 12, letter: 7 };

export interface Mark {
  number: number;
  element: Element;
  kind: string;
  title: string;
}

const place = ({ x, y, width, height }: Rect): Markup => html`x="${x}" y="${y}" width="${width}" height="${height}"`;
const viewBox = ({ x, y, width, height }: Rect): string => `${x} ${y} ${width} ${height}`;

export class Figures {
  readonly #inspection: Inspection;
  readonly #windows: Element[];

  constructor(inspection: Inspection) {
    const { tree, pictures, covered } = inspection;
    this.#inspection = inspection;
    const audited = new Set([...covered].map((element) => tree.window(element)));
    this.#windows = tree.root.children.filter(
      (window) => pictures.has(window) || (audited.has(window) && window.bounds && !hasState(window, 'hidden')),
    );
  }

  /** Where the element is in its window's figure; nothing if it does not show there. */
  boxOf(element: Element): Rect | undefined {
    const { tree } = this.#inspection;
    const area = this.#areaOf(tree.window(element));
    const box = hasState(element, 'hidden') ? undefined : (visibleBox(element, tree) ?? element.bounds);
    return area && box && !hasState(element, 'offscreen') ? intersect(box, area) : undefined;
  }

  overviews(marks: readonly Mark[]): Markup[] {
    const { tree, pictures } = this.#inspection;
    return this.#windows.flatMap((window, at) => {
      const area = this.#areaOf(window);
      if (!area) return [];
      const picture = pictures.get(window);
      const own = marks.filter(({ element }) => tree.window(element) === window);
      const title = typedTexts.redact(window.name) || window.role;
      return html`<figure>
<figcaption>${title}${!picture && html` <span class="dim">(drawn from the tree: there is no screenshot)</span>`}</figcaption>
<svg viewBox="${viewBox(area)}" width="${area.width / tree.scale}" role="group" aria-label="${title}, with its findings marked">
<g id="window-${at}" aria-hidden="true">${picture ? screenshot(picture) : this.#sketch(window, area)}</g>
${this.#marks(own, area)}</svg>
</figure>\n`;
    });
  }

  closeUp({ element, kind }: Mark): Markup | undefined {
    const { tree } = this.#inspection;
    const box = this.boxOf(element);
    if (!box) return undefined;
    const around = grow(box, CLOSE_UP.margin * tree.scale);
    const toFit = Math.max(tree.scale, around.width / CLOSE_UP.width, around.height / CLOSE_UP.height);
    const zoom = Math.min(toFit, CLOSE_UP.mostShrunk * tree.scale);
    const [width, height] = [CLOSE_UP.width * zoom, CLOSE_UP.height * zoom];
    // Of a larger element, the top left.
    const x = around.x + Math.min(0, (around.width - width) / 2);
    const view = { x, y: around.y + Math.min(0, (around.height - height) / 2), width, height };
    const window = this.#windows.indexOf(tree.window(element));
    return html`<svg class="close-up ${kind}" viewBox="${viewBox(view)}" aria-hidden="true"><use href="#window-${window}"/><rect class="outline" ${place(grow(box, 2))}/></svg>`;
  }

  #areaOf(window: Element): Rect | undefined {
    return this.#windows.includes(window) ? (this.#inspection.pictures.get(window) ?? window.bounds) : undefined;
  }

  /** All outlines first, so that none crosses a number. A number moves aside if it would cover another. */
  #marks(marks: readonly Mark[], area: Rect): Markup {
    const { scale } = this.#inspection.tree;
    const placed = marks.flatMap((mark) => {
      const box = this.boxOf(mark.element);
      return box ? [{ ...mark, box }] : [];
    });
    const taken: Rect[] = [];
    const badges = placed.map(({ number, kind, title, box }) => {
      const [width, height] = [(String(number).length * BADGE.digit + BADGE.padding) * scale, BADGE.height * scale];
      const corner = {
        x: Math.min(box.x, area.x + area.width - width),
        y: Math.max(area.y, box.y - height / 2),
        width,
        height,
      };
      const spots = SPOTS.map(([dx, dy]) => ({ ...corner, x: corner.x + dx * width, y: corner.y + dy * height }));
      const isFree = (spot: Rect): boolean =>
        sameRect(intersect(spot, area), spot) && !taken.some((other) => intersect(other, spot));
      const badge = (taken.length < MOST_MOVED && spots.find(isFree)) || corner;
      taken.push(badge);
      return html`<a class="mark ${kind}" id="mark-${number}" href="#finding-${number}"><title>${number}: ${title}</title><rect class="glow" ${place(box)}/><rect class="badge" ${place(badge)} rx="3"/><text x="${badge.x + width / 2}" y="${badge.y + BADGE.baseline * scale}" font-size="${BADGE.baseline * scale}">${number}</text></a>\n`;
    });
    return html`${placed.map(({ kind, box }) => html`<g class="${kind}"><rect class="outline" ${place(box)}/></g>\n`)}${badges}`;
  }

  #sketch(window: Element, area: Rect): Markup {
    const parts = flatten(window).flatMap((element) => {
      const box = element === window || isLayout(element) ? undefined : this.boxOf(element);
      if (!box) return [];
      const room = Math.max(1, Math.floor(box.width / CAPTION.letter));
      const caption = element.children.length === 0 && shorten(typedTexts.redact(element.name), room);
      const baseline = box.y + (box.height + CAPTION.size) / 2 - 2;
      return html`${element.role !== 'text' && html`<rect ${place(box)}/>`}${caption && html`<text x="${box.x + CAPTION.inset}" y="${baseline}">${caption}</text>`}`;
    });
    return html`<rect ${place(area)} fill="#fff"/><g class="sketch" font-size="${CAPTION.size}">${parts}</g>`;
  }
}

function screenshot(picture: Picture): Markup {
  return html`<image ${place(picture)} href="data:image/png;base64,${encodePng(picture).toString('base64')}"/>`;
}
