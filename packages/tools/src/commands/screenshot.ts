import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { contextOf, type Picture, type Scope, screenshot as takeScreenshot } from '@paneproof/engine';
import { invalid, invalidFile, messageOf, unsupported } from '@paneproof/model';
import { encodePng, shrink } from '@paneproof/vision';
import { z } from 'zod';
import { targetIn } from '../apps.js';
import { type Context, defineCommand, IMAGE_FIELD, type InputOf } from '../command.js';
import { appField, targetField } from '../fields.js';
import { checkTarget, withLocated } from '../locate.js';
import { withExtra } from '../reply.js';
import { findWindow, windowField } from '../windows.js';

/** Models take pictures of about this size without shrinking them, which would put their coordinates off. */
const BASE64_SIZE = 1568;
const SMALLEST_SIZE = 16;

const FIELDS = {
  target: targetField.optional(),
  app: appField,
  window: windowField,
  output: z
    .enum(['base64', 'file', 'metadata'])
    .optional()
    .describe('how to give the picture; by default as a file if there is a path, else as base64'),
  path: z.string().min(1).optional().describe('the PNG file to write'),
  max_size: z
    .int()
    .min(SMALLEST_SIZE)
    .optional()
    .describe(`scale it down to this many pixels on its longer side; for base64, ${BASE64_SIZE} by default`),
};
type Input = InputOf<typeof FIELDS>;

export const screenshot = defineCommand({
  name: 'screenshot',
  summary: 'take a picture of the desktop, an app, a window or an element',
  description:
    'An app, window or element is shown whole even where others cover it. bounds is its place on the screen, and ' +
    'scale says how many pixels of the picture stand for one of the screen.',
  fields: FIELDS,
  positionals: ['target'],
  check({ target, window, output, path: file }) {
    checkTarget(target);
    if (target !== undefined && window !== undefined) throw invalid('give a target or a window, not both');
    if (output !== undefined && (output === 'file') !== (file !== undefined))
      throw invalid(output === 'file' ? 'the output file needs a path' : `the output ${output} takes no path`);
    checkPicturePath(file);
  },
  async run(input, context) {
    const { path: file, output = file === undefined ? 'base64' : 'file' } = input;
    const { data: pixels, ...bounds } = await capture(input, context);
    const longest = input.max_size ?? (output === 'base64' ? BASE64_SIZE : Number.POSITIVE_INFINITY);
    const picture = shrink({ ...bounds, data: pixels }, longest);
    const { width, height } = picture;
    const png = encodePng(picture);
    const scaled_down = width < bounds.width || height < bounds.height;
    const scale = Math.max(width, height) / Math.max(bounds.width, bounds.height);
    const facts = { width, height, bounds, scale, scaled_down, bytes: png.length };
    const shrunk = scaled_down ? `, scaled down from ${bounds.width}×${bounds.height}` : '';
    const text = `${width}×${height}${shrunk}, taken at ${bounds.x},${bounds.y}`;
    if (output === 'base64') return { data: { ...facts, [IMAGE_FIELD]: png.toString('base64') }, text };
    if (file === undefined) return { data: facts, text };
    const written = await write(context.resolvePath(file), png);
    return { data: { ...facts, path: written }, text: `Wrote ${written}: ${text}` };
  },
});

async function capture({ target, app, window, timeout }: Input, context: Context): Promise<Picture> {
  const take = (scope: Scope): Promise<Picture> => takeScreenshot(scope, { timeout }, (picture) => picture);
  if (target !== undefined) return withLocated(context, { target, app }, (located) => take(located.target));
  if (window !== undefined || app !== undefined) {
    const { running, info } = await findWindow(context, { app, window });
    if ((window === undefined ? running.windows : [info]).every(({ state }) => state === 'minimized')) {
      const error = unsupported('a minimized window draws nothing');
      throw withExtra(error, { suggestion: 'Restore it first with window.' });
    }
    return take(targetIn(running, window === undefined ? [] : [{ kind: 'window', which: info.id }]));
  }
  return take({ desktop: contextOf(context.desktop) });
}

async function write(file: string, png: Buffer): Promise<string> {
  try {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, png);
    return file;
  } catch (error) {
    throw invalidFile(`cannot write the screenshot: ${messageOf(error)}`);
  }
}

/** A slip must not overwrite a document. */
export function checkPicturePath(file: string | undefined): void {
  if (file !== undefined && !/\.png$/i.test(file)) throw invalid('the path must end in .png');
}
