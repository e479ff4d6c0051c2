/** Adds one finished trace to the end of another, so that separate commands and processes can share a trace. */
import { mkdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import {
  type HeaderEvent,
  invalidFile,
  type NativeWindow,
  PaneproofError,
  parseTrace,
  RESOURCE_FOLDER,
  resourcesOf,
  TRACE_FILE,
  type TraceEvent,
  typedTexts,
} from '@paneproof/model';
import { listFolder, removeOwn, statsOf } from '@paneproof/state';
import { scrub } from './content.js';
import { describeWriteError, TraceWriter } from './writer.js';

const LINE_FEED = 0x0a;
const LOCK_POLL = 20;
/** Appending takes a moment, so a lock this old was left by a process that was killed. */
const ABANDONED = 10_000;

/** Makes the folder, and throws if it holds something that cannot be added to. */
export function checkAppendable(dir: string): void {
  try {
    mkdirSync(dir, { recursive: true });
    readEarlier(dir);
  } catch (error) {
    const isOurs = error instanceof PaneproofError;
    const problem = isOurs ? error.message : `cannot record into ${dir}, because ${describeWriteError(error)}`;
    throw invalidFile(`${problem}\nIt is left as it is. Choose another folder.`);
  }
}

/** The steps of `part` are numbered on from those in `dir`, and an app that both have keeps its number. */
export async function appendTrace(dir: string, part: string): Promise<void> {
  const events = parseTrace(readFileSync(path.join(part, TRACE_FILE), 'utf8'), part);
  const header = events[0] as HeaderEvent;
  const unlock = await lock(dir);
  try {
    const earlier = readEarlier(dir);
    if (earlier.length > 0) reopen(path.join(dir, TRACE_FILE));
    const writer = new TraceWriter(dir, earlier.length > 0 ? undefined : header, (message) => {
      throw new Error(message);
    });
    try {
      for (const event of events.flatMap(renumberAfter(earlier, header))) {
        for (const name of resourcesOf(event))
          writer.store(readFileSync(path.join(part, RESOURCE_FOLDER, name)), name.slice(name.indexOf('.') + 1));
        writer.append(event);
      }
      if (typedTexts.passwordCount !== (scrubbed.get(dir) ?? 0)) scrub(writer);
      scrubbed.set(dir, typedTexts.passwordCount);
    } finally {
      writer.close();
    }
  } finally {
    unlock();
  }
}

/** For each trace, how many passwords were known when they were last taken out of what came before. */
const scrubbed = new Map<string, number>();

function readEarlier(dir: string): TraceEvent[] {
  const file = path.join(dir, TRACE_FILE);
  if (!statSync(file, { throwIfNoEntry: false })?.size) return [];
  return parseTrace(readFileSync(file, 'utf8'), file);
}

/** Takes off the line that ends the trace, or one that a kill cut short. */
function reopen(file: string): void {
  const bytes = readFileSync(file);
  const whole = bytes.lastIndexOf(LINE_FEED) + 1;
  const last = bytes.lastIndexOf(LINE_FEED, whole - 2) + 1;
  truncateSync(file, bytes.toString('utf8', last, whole).startsWith('{"type":"end"') ? last : whole);
}

/** The function that turns an event of the new part into what follows the earlier events. */
function renumberAfter(earlier: TraceEvent[], header: HeaderEvent): (event: TraceEvent) => TraceEvent[] {
  const timeOffset = Math.max(0, header.startTime - ((earlier[0] ?? header) as HeaderEvent).startTime);
  const steps = earlier.reduce((most, event) => (event.type === 'step' ? Math.max(most, event.step) : most), 0);
  const known = earlier.filter((event) => event.type === 'app');
  const windows = new Map<number, NativeWindow | undefined>();
  for (const event of earlier)
    if (event.type === 'window') windows.set(event.window.id, event.change === 'closed' ? undefined : event.window);
  const apps = new Map<number, number>();
  let lastApp = Math.max(0, ...known.map(({ app }) => app));
  const step = (number: number): number => number + steps;

  return (original) => {
    if (original.type === 'header') return [];
    const event = { ...original, time: original.time + timeOffset };
    if (event.type === 'app') {
      const same = known.findLast(({ pid }) => pid === event.pid);
      apps.set(event.app, apps.get(event.app) ?? same?.app ?? ++lastApp);
      if (same) return [];
    }
    if (event.type === 'window' && event.change === 'opened' && windows.get(event.window.id)) {
      if (appearanceOf(windows.get(event.window.id)) === appearanceOf(event.window)) return [];
      event.change = 'changed';
    }
    if ('app' in event && event.app !== undefined) event.app = apps.get(event.app) ?? event.app;
    if ('step' in event && event.step !== undefined) event.step = step(event.step);
    if (event.type === 'moment')
      Object.assign(event, { before: event.before && step(event.before), after: event.after.map(step) });
    return [event];
  };
}

function appearanceOf(window: NativeWindow | undefined): string {
  return JSON.stringify([window?.title, window?.state, window?.bounds]);
}

async function lock(dir: string): Promise<() => void> {
  const name = `${TRACE_FILE}.lock`;
  const folder = path.join(dir, name);
  const unlock = (): void => removeOwn(dir, name, (found) => found.name === name && found.stats.isDirectory());
  for (;;) {
    // With `recursive`, it returns nothing where the folder was there already.
    if (mkdirSync(folder, { recursive: true }) !== undefined) return unlock;
    if (listFolder(folder).length > 0 || statsOf(folder)?.isSymbolicLink())
      throw new Error(`${folder} is in the way of the trace's lock`);
    const since = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - since) > ABANDONED) unlock();
    else await delay(LOCK_POLL);
  }
}
