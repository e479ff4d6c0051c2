/** Turns a trace's resources into pictures, trees and attachments. */
import {
  type AttachmentEvent,
  type ImageLayer,
  type MomentEvent,
  messageOf,
  type TraceElement,
  TreeIndex,
} from '@paneproof/model';
import { type AppSnapshot, type Frame, LONGEST_SIDE, type Tree } from '../app-view/app-snapshot.js';
import { isPicture, isText, SHOWN_TEXT_BYTES } from '../data/page.js';
import type { ReportAttachment } from '../data/report.js';
import { ServerGone, type TraceFiles } from './files.js';

const KEPT_PICTURES = 64;
const KEPT_TREES = 32;

/** Keeps the results that were asked for last. */
function remembering<T>(limit: number, load: (name: string) => Promise<T>): (name: string) => Promise<T> {
  const kept = new Map<string, Promise<T>>();
  return (name) => {
    const loading = kept.get(name) ?? load(name);
    kept.delete(name);
    kept.set(name, loading);
    if (kept.size > limit) kept.delete(kept.keys().next().value ?? name);
    return loading;
  };
}

export class Resources {
  readonly #files: TraceFiles;
  readonly #attachments = new Map<AttachmentEvent, Promise<ReportAttachment>>();
  readonly #bitmap = remembering(KEPT_PICTURES, (name) =>
    this.#decode('picture', name, (blob) => createImageBitmap(blob)),
  );
  readonly tree = remembering(KEPT_TREES, (name) => this.#decode('tree', name, readTree));

  constructor(files: TraceFiles) {
    this.#files = files;
  }

  /** Whatever can be had of a snapshot. */
  async appSnapshot({ image = [], tree: treeName, missing }: MomentEvent): Promise<AppSnapshot> {
    const problems = new Set(missing ? [missing] : []);
    const note = (error: unknown): undefined => void problems.add(messageOf(error));
    const [frame, tree] = await Promise.all([
      this.frame(image, { onLoss: note }),
      treeName ? this.tree(treeName).catch(note) : undefined,
    ]);
    return { frame, tree, problems: [...problems] };
  }

  /** Draws the layers that can be had, no higher than `height`. */
  async frame(
    layers: ImageLayer[],
    { height = LONGEST_SIDE, onLoss }: { height?: number; onLoss?(error: unknown): undefined },
  ): Promise<Frame | undefined> {
    const [bounds] = layers;
    const bitmaps = await Promise.all(
      layers.map(({ resource }) => this.#bitmap(resource).catch((error) => onLoss?.(error))),
    );
    if (!bounds || bounds.width < 1 || bounds.height < 1 || !bitmaps.some(Boolean)) return undefined;
    const scale = Math.min(1, height / bounds.height, LONGEST_SIDE / bounds.width);
    const image = document.createElement('canvas');
    image.width = Math.ceil(bounds.width * scale);
    image.height = Math.ceil(bounds.height * scale);
    const context = image.getContext('2d');
    if (!context) return undefined;
    context.imageSmoothingQuality = 'high';
    context.scale(scale, scale);
    for (const [index, layer] of layers.entries()) {
      const bitmap = bitmaps[index];
      if (bitmap) context.drawImage(bitmap, layer.x - bounds.x, layer.y - bounds.y, layer.width, layer.height);
    }
    return { image, bounds };
  }

  attachment(event: AttachmentEvent): Promise<ReportAttachment> {
    const { name, contentType, resource } = event;
    const loading =
      this.#attachments.get(event) ??
      this.#decode('attachment', resource, (blob) => readAttachment(event, blob)).catch((error) => ({
        name,
        contentType,
        problem: messageOf(error),
      }));
    this.#attachments.set(event, loading);
    return loading;
  }

  async #decode<T>(what: string, name: string, decode: (blob: Blob) => Promise<T>): Promise<T> {
    try {
      const blob = await this.#files.resource(name);
      if (blob) return await decode(blob);
    } catch (error) {
      throw error instanceof ServerGone ? error : new Error(`This ${what}'s file is damaged: ${name}`);
    }
    throw new Error(`This ${what}'s file is missing from the trace: ${name}`);
  }
}

async function readTree(blob: Blob): Promise<Tree> {
  const root: unknown = await new Response(blob.stream().pipeThrough(new DecompressionStream('gzip'))).json();
  if (!isElement(root)) throw new Error('It holds no tree.');
  return new TreeIndex(root);
}

const TEXT_FIELDS = ['value', 'text', 'id', 'label', 'placeholder', 'description', 'className'] as const;

function isElement(value: unknown): value is TraceElement {
  const element = value as TraceElement;
  return (
    [element.role, element.name, ...TEXT_FIELDS.map((field) => element[field] ?? '')].every(
      (each) => typeof each === 'string',
    ) &&
    [element.states, element.actions, element.children].every(Array.isArray) &&
    element.children.every(isElement)
  );
}

async function readAttachment({ name, contentType }: AttachmentEvent, blob: Blob): Promise<ReportAttachment> {
  // Under its own type, a user's HTML or SVG would open as a page of our origin.
  const type = isPicture(contentType) ? contentType : isText(contentType) ? 'text/plain' : 'application/octet-stream';
  const address = URL.createObjectURL(new Blob([blob], { type }));
  if (!isText(contentType)) return { name, contentType, address };
  const text = (await blob.slice(0, SHOWN_TEXT_BYTES).text()) + (blob.size > SHOWN_TEXT_BYTES ? '…' : '');
  return { name, contentType, address, text };
}
