import { invalidFile, messageOf, unlessFails } from '@paneproof/model';
import type { FileSet } from './file-set.js';

/** A few bytes of a zip can claim to unpack to more than there is memory. */
const LARGEST_ENTRY = 500 * 1024 * 1024;
/** Finder adds a shadow of every file there. */
const FINDER_FOLDER = '__MACOSX/';

export function isZip(start: Buffer): boolean {
  return ['504b0304', '504b0506'].includes(start.toString('hex', 0, 4));
}

/** The files of a zip. Each is unpacked when it is read, and never to the disk. */
export async function zipFiles(place: string, content: Buffer): Promise<FileSet> {
  const { unzipSync } = await import('fflate');
  const storedNames = new Map<string, string>();
  try {
    unzipSync(content, {
      filter({ name, originalSize }) {
        // Windows PowerShell writes backslashes.
        const plain = name.replaceAll('\\', '/').replace(/^\.?\//, '');
        if (originalSize <= LARGEST_ENTRY && !plain.startsWith(FINDER_FOLDER)) storedNames.set(plain, name);
        return false;
      },
    });
  } catch (error) {
    throw invalidFile(`${place} is a damaged or incomplete zip: ${messageOf(error)}`);
  }
  return {
    place,
    list: () => [...storedNames.keys()],
    read(name, limit) {
      const stored = storedNames.get(name);
      if (stored === undefined) return undefined;
      return unlessFails('unpacking a file', () => {
        const bytes = unzipSync(content, { filter: (entry) => entry.name === stored })[stored];
        return bytes && Buffer.from(bytes.subarray(0, limit));
      });
    },
  };
}
