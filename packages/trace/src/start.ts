import path from 'node:path';
import { checkOptions, contextOf, type Desktop, fromCallSite, Rule, version } from '@paneproof/engine';
import { type HeaderEvent, invalid, PaneproofError, TRACE_VERSION, typedTexts } from '@paneproof/model';
import { makeRoom } from './folder.js';
import { Recorder, type RecorderOptions } from './recorder.js';
import { describeWriteError, TraceWriter } from './writer.js';

export interface TraceOptions {
  /** The folder for `trace.jsonl` and `resources/`. It is made if need be, and an earlier trace in it is replaced. */
  dir: string;
  /** A name for the viewer to show. */
  title?: string;
}

/** A trace that is being recorded. */
export interface Trace extends AsyncDisposable {
  /** Its folder, as an absolute path. */
  readonly dir: string;
  /** Ends the trace. Call it before the desktop closes, so that it can record how the last step left the app. */
  stop(): Promise<void>;
}

const folderRule = Rule.of("a folder's path", (value) => typeof value === 'string' && value !== '');
/** The folders that this process is recording into. */
const busy = new Set<string>();

/**
 * Records every step on the desktop from now on, with the app's picture and tree, for `paneproof show-trace`. If a
 * write fails later, as on a full disk, the trace ends there with a process warning, and the steps go on.
 */
export function startTrace(desktop: Desktop, options: TraceOptions): Promise<Trace> {
  return fromCallSite(async () => {
    checkOptions(options, { dir: folderRule, title: Rule.string });
    if (options?.dir === undefined) throw invalid("give a folder, as in { dir: 'trace' }");
    const dir = path.resolve(options.dir);
    if (busy.has(dir)) throw invalid(`another trace is being recorded into ${dir}`);
    busy.add(dir);
    const onFailure = (message: string): void => process.emitWarning(message, 'PaneproofWarning');
    const recorder = await startRecorder(desktop, { ...options, dir, onFailure }).catch((error: unknown) => {
      busy.delete(dir);
      throw error;
    });
    let stopping: Promise<void> | undefined;
    const stop = (): Promise<void> => {
      stopping ??= recorder.stop().finally(() => busy.delete(dir));
      return stopping;
    };
    return { dir, stop, [Symbol.asyncDispose]: stop };
  }, 'startTrace');
}

export async function startRecorder(desktop: Desktop, options: TraceOptions & RecorderOptions): Promise<Recorder> {
  const context = contextOf(desktop);
  context.closed.throwIfAborted();
  const { dir, title, onFailure } = options;
  const header: HeaderEvent = {
    type: 'header',
    version: TRACE_VERSION,
    format: 'paneproof-trace',
    paneproof: version(),
    platform: process.platform,
    startTime: Date.now(),
    title: title && typedTexts.redact(title),
  };
  try {
    await makeRoom(dir);
    return new Recorder(context, new TraceWriter(dir, header, onFailure), options);
  } catch (error) {
    if (error instanceof PaneproofError) throw error;
    const message = `cannot record into ${dir}, because ${describeWriteError(error)}`;
    throw invalid(message, { cause: error });
  }
}
