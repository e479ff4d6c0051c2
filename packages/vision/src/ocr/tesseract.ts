import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Worker as Thread } from 'node:worker_threads';
import { messageOf, type PaintedWord, PaneproofError } from '@paneproof/model';
import pLimit from 'p-limit';
import type { Worker } from 'tesseract.js';

/** The folder of a data package that holds the small, fast models. */
const MODELS = '4.0.0_best_int';

export interface RecognizedWord extends PaintedWord {
  /** From 0 to 100. */
  confidence: number;
}

/** `line` lets Tesseract find the line's height and its words; `raw` gives the model the scan as it is. */
export type Mode = 'line' | 'raw';

/** Tesseract for one language, in a thread that keeps the process alive only while it works. */
export class Tesseract {
  static readonly #started = new Map<string, Promise<Tesseract>>();
  readonly #worker: Worker;
  readonly #thread: Thread;
  readonly #queue = pLimit(1);

  private constructor(worker: Worker) {
    this.#worker = worker;
    this.#thread = threadOf(worker);
    this.#thread.unref();
  }

  /** Starts it when the language is first asked for. */
  static of(language: string): Promise<Tesseract> {
    const started = Tesseract.#started.get(language) ?? start(language, dataOf(language)).then((w) => new Tesseract(w));
    Tesseract.#started.set(language, started);
    return started;
  }

  /** The words in a scan of one line. */
  recognize(scan: Buffer, mode: Mode): Promise<RecognizedWord[]> {
    return this.#queue(() => this.#recognize(scan, mode));
  }

  async #recognize(scan: Buffer, mode: Mode): Promise<RecognizedWord[]> {
    const { PSM } = (await import('tesseract.js')).default;
    this.#thread.ref();
    try {
      await this.#worker.setParameters({ tessedit_pageseg_mode: mode === 'line' ? PSM.SINGLE_LINE : PSM.RAW_LINE });
      const { data } = await this.#worker.recognize(scan, {}, { text: false, blocks: true });
      return (data.blocks ?? [])
        .flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines.flatMap(({ words }) => words)))
        .map(({ text, confidence, bbox: { x0, y0, x1, y1 } }) => ({
          text,
          confidence,
          bounds: { x: x0, y: y0, width: x1 - x0, height: y1 - y0 },
        }));
    } finally {
      this.#thread.unref();
    }
  }
}

function threadOf(worker: Worker): Thread {
  return (worker as Worker & { worker: Thread }).worker;
}

/** The user's project comes first: a strict package manager hides its packages from ours. */
function dataOf(language: string): string {
  const name = `@tesseract.js-data/${language}`;
  const folders = [path.join(process.cwd(), 'package.json'), import.meta.url]
    .flatMap((from) => createRequire(from).resolve.paths(name) ?? [])
    .map((modules) => path.join(modules, name, MODELS));
  const folder = folders.find((each) => existsSync(path.join(each, `${language}.traineddata.gz`)));
  if (folder) return folder;
  throw new PaneproofError(
    'MISSING_DEPENDENCY',
    `OCR has no data for the language "${language}". Install it with: npm install --save-dev ${name}`,
  );
}

async function start(language: string, langPath: string): Promise<Worker> {
  const { createWorker, OEM } = (await import('tesseract.js')).default;
  // It starts with no language, since a start that fails on one never returns its thread, which could then not be ended.
  // Without a handler its errors are uncaught, and with a cache it writes the model into the working folder.
  const worker = await createWorker([], OEM.LSTM_ONLY, { langPath, cacheMethod: 'none', errorHandler: () => {} });
  try {
    await worker.reinitialize(language);
    // The scans are black on white already, so a second try on their negative only takes time. Its remarks go to the
    // null device of its own virtual file system, which is there on every platform.
    await worker.setParameters({ tessedit_do_invert: '0', user_defined_dpi: '300', debug_file: '/dev/null' });
    return worker;
  } catch (error) {
    // It answers a failed start twice, and its own listener would throw on the second answer.
    threadOf(worker).removeAllListeners('message');
    await worker.terminate();
    const message = `the OCR data in ${langPath} cannot be loaded (${messageOf(error)}). Install its package again.`;
    throw new PaneproofError('MISSING_DEPENDENCY', message, { cause: error });
  }
}
