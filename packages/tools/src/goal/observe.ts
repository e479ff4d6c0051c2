/** What a decider is told of an app. */
import { setTimeout as delay } from 'node:timers/promises';
import { hasState, printable, TreeIndex, typedTexts } from '@paneproof/model';
import type { RunningApp } from '../apps.js';
import type { Context } from '../command.js';
import { describeEntry } from '../desktop/describe.js';
import { type Entry, listEntries } from '../desktop/entries.js';
import { ownWindows, type Surveyed } from '../desktop/survey.js';
import { readTree } from '../trees.js';

export interface Observation extends Surveyed {
  entries: Entry[];
  /** A line an entry. */
  screen: string[];
}

/** What an action sets off may start a moment after it. An app that never rests is taken as it is. */
const REST = 150;
const MOST_LOOKS = 10;
/** About 6,000 tokens. */
const MOST_CHARACTERS = 24_000;

/** Reads the app until it has stopped changing. Where one of the caller's texts shows, its name stands for it. */
export async function observe(
  context: Context,
  running: RunningApp,
  texts: Record<string, string>,
): Promise<Observation> {
  let last = await look(context, running, texts);
  for (let looks = 1; looks < MOST_LOOKS; looks++) {
    await delay(REST, undefined, { signal: context.signal });
    const before = last.screen.join('\n');
    last = await look(context, running, texts);
    if (last.screen.join('\n') === before) break;
  }
  return last;
}

async function look(context: Context, running: RunningApp, texts: Record<string, string>): Promise<Observation> {
  const root = await readTree(running, { timeout: context.timeout, hidden: true });
  const app = { running, windows: ownWindows(running, root), index: new TreeIndex(root) };
  // The newest window comes first, since the end may be cut.
  const newestFirst = { ...app, windows: app.windows.filter((each) => !hasState(each, 'hidden')).reverse() };
  const entries = listEntries(newestFirst, Number.POSITIVE_INFINITY).entries.filter(
    (each) => each.isInteractive || each.caption || each.element.window,
  );
  const nameOf = (value: string | undefined) => Object.keys(texts).find((name) => value && texts[name] === value);
  const lines = entries.map((entry) => {
    const name = nameOf(entry.element.value);
    const line = name
      ? describeEntry({ ...entry, element: { ...entry.element, value: undefined } }, [`holds the text <${name}>`])
      : describeEntry(entry);
    return typedTexts.redact(entry.element.window ? line : `  ${printable(line)}`);
  });
  let room = MOST_CHARACTERS;
  const screen = lines.filter((line) => {
    room -= line.length;
    return room >= 0;
  });
  if (screen.length < lines.length) screen.push(`(${lines.length - screen.length} more elements are left out)`);
  return { ...app, entries, screen };
}
