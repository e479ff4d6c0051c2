import type { Bitmap } from '@paneproof/model';
import { PNG } from 'pngjs';

/** On pictures of user interfaces these are six times as fast as the defaults, for a slightly larger file. */
const FAST = { filterType: 0, deflateLevel: 1, deflateStrategy: 0 } as const;

export function encodePng({ width, height, data }: Bitmap): Buffer {
  const png = new PNG();
  Object.assign(png, { width, height, data: Buffer.from(data.buffer, data.byteOffset, data.byteLength) });
  return PNG.sync.write(png, FAST);
}
