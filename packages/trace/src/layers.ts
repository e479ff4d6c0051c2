import type { Picture } from '@paneproof/engine';
import { type Bitmap, type ImageLayer, type Point, sameRect } from '@paneproof/model';
import { changedArea, encodePng, patchOf } from '@paneproof/vision';
import type { TraceWriter } from './writer.js';

/** A reader draws them all for each picture, and each line lists them. */
const MOST_LAYERS = 12;

/** Stores one app's pictures. A step changes few pixels, so most pictures are the last one and a small patch. */
export class Layers {
  readonly #writer: TraceWriter;
  #last: { picture: Picture; layers: ImageLayer[] } | undefined;

  constructor(writer: TraceWriter) {
    this.#writer = writer;
  }

  /** A picture that equals the last gets the same array. */
  store(picture: Picture): ImageLayer[] {
    const layers = this.#patch(picture) ?? [this.#layerOf(picture, picture)];
    this.#last = { picture, layers };
    return layers;
  }

  #patch(picture: Picture): ImageLayer[] | undefined {
    const last = this.#last;
    if (!last || !sameRect(last.picture, picture)) return undefined;
    const area = changedArea(last.picture, picture);
    if (!area) return last.layers;
    const patch = last.layers.length < MOST_LAYERS ? patchOf(last.picture, picture, area) : undefined;
    return patch && [...last.layers, this.#layerOf(patch, { x: picture.x + area.x, y: picture.y + area.y })];
  }

  #layerOf(bitmap: Bitmap, { x, y }: Point): ImageLayer {
    return { x, y, width: bitmap.width, height: bitmap.height, resource: this.#writer.store(encodePng(bitmap), 'png') };
  }
}
