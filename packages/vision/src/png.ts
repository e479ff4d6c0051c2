import type { Bitmap } from '@paneproof/model';
import { PNG } from 'pngjs';

/** On pictures of user interfaces these are six times as fast as the defaults, for a slightly larger file. */
const FAST = { filterType: 0, deflateLevel: 1, deflateStrategy: 0 } as const;

const SMALL = { ...FAST, deflateLevel: 9 } as const;
const SIGNATURE = '89504e470d0a1a0a';

/** `small` takes longer, for a file that will be kept. */
export function encodePng({ width, height, data }: Bitmap, { small = false } = {}): Buffer {
  const png = new PNG();
  Object.assign(png, { width, height, data: Buffer.from(data.buffer, data.byteOffset, data.byteLength) });
  return PNG.sync.write(png, { ...(small ? SMALL : FAST) });
}

/** Throws an error that says what is wrong with the file. */
export function decodePng(file: Buffer): Bitmap {
  if (file.length === 0) throw new Error('it is empty');
  if (file.includes('version https://git-lfs'))
    throw new Error('it is a Git LFS pointer, which "git lfs pull" replaces');
  if (file.toString('hex', 0, SIGNATURE.length / 2) !== SIGNATURE) throw new Error('it is not a PNG file');
  try {
    const { width, height, data } = PNG.sync.read(file);
    return { width, height, data };
  } catch (error) {
    throw new Error('it is cut short or corrupt', { cause: error });
  }
}
