import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import {
  decodeText,
  type Element,
  hasCode,
  ignoreError,
  invalidFile,
  messageOf,
  normalizeText,
  PaneproofError,
  SAVED_TREE_BYTES_LIMIT,
  type TreeView,
  toPlainElement,
} from '@paneproof/model';
import { unzipSync } from 'fflate';
import { isInsightsElement, toWindows } from './accessibility-insights.js';
import { Damage } from './damage.js';

const ZIP_SIGNATURE = 'PK';
/** The tree's name inside an `.a11ytest` file. */
const TREE_ENTRY = 'el.snapshot';
const SCREENSHOT_ENTRY = 'scshot.png';

/**
 * Reads a tree that was saved earlier: an `.a11ytest` or `.snapshot` file of Accessibility Insights for Windows, or the
 * JSON of `tree()`. The contents tell which, not the file's name. It gives an `application`, and works on any platform.
 */
export async function readSavedTree(file: string, { view }: { view?: TreeView } = {}): Promise<Element> {
  const invalid = (problem: string, cause: unknown): PaneproofError => invalidFile(`${file} ${problem}`, { cause });
  const bytes = await stat(file)
    .then(({ size }) => checkSize(size))
    .then(() => readFile(file))
    .catch((error: NodeJS.ErrnoException) => {
      if (error instanceof PaneproofError) throw tooLarge(file, error);
      const cause = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' }[error.code ?? ''] ?? error.message;
      throw invalid(`cannot be read: ${cause}`, error);
    });
  try {
    const isZip = bytes.toString('latin1', 0, ZIP_SIGNATURE.length) === ZIP_SIGNATURE;
    const json = parse(decodeText(isZip ? unpack(bytes) : bytes, file));
    const own = (await import('./own-json.js')).ownElementIn(json);
    if (own?.role === 'application') return own;
    if (!own && !isInsightsElement(json)) {
      throw new Damage(
        'it is JSON, but neither Accessibility Insights\' nor paneproof\'s: its root has no "Properties" and no "role"',
      );
    }
    const children = own ? [own] : toWindows(json, view).map(toPlainElement);
    return { role: 'application', name: path.parse(file).name, nativeRole: '', states: [], actions: [], children };
  } catch (error) {
    if (hasCode(error, 'LIMIT_EXCEEDED')) throw tooLarge(file, error);
    throw error instanceof Damage ? invalid(`is not a saved tree: ${error.message}`, error.cause) : error;
  }
}

/** The PNG in an `.a11ytest` file whose tree has been read; nothing if it has none, or is another kind of file. */
export async function readSavedScreenshot(file: string): Promise<Uint8Array | undefined> {
  const read = async () => entryOf(await readFile(file), SCREENSHOT_ENTRY);
  return read().catch(ignoreError('reading a saved screenshot'));
}

function entryOf(archive: Uint8Array, wanted: string): Uint8Array | undefined {
  const entries = unzipSync(archive, {
    filter: ({ name, originalSize }) => path.win32.basename(name) === wanted && checkSize(originalSize),
  });
  return Object.values(entries)[0];
}

function checkSize(bytes: number): true {
  if (bytes <= SAVED_TREE_BYTES_LIMIT) return true;
  throw new PaneproofError('LIMIT_EXCEEDED', `the tree takes more than ${SAVED_TREE_BYTES_LIMIT} bytes`);
}

function tooLarge(file: string, { message }: Error): PaneproofError {
  return new PaneproofError('LIMIT_EXCEEDED', `${file} cannot be read: ${message}`);
}

function unpack(archive: Uint8Array): Uint8Array {
  let tree: Uint8Array | undefined;
  try {
    tree = entryOf(archive, TREE_ENTRY);
  } catch (error) {
    if (error instanceof PaneproofError) throw error;
    throw new Damage(`it is a damaged zip archive (${messageOf(error)})`, { cause: error });
  }
  if (!tree) throw new Damage(`it is a zip archive without a readable ${TREE_ENTRY}`);
  return tree;
}

function parse(text: string): unknown {
  if (text.trim() === '') throw new Damage('it is empty');
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Damage(`its JSON is damaged or cut short (${normalizeText(messageOf(error))})`, { cause: error });
  }
}
