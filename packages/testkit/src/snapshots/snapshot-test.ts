/** What `toHaveScreenshot` and `toMatchAriaSnapshot` need from a runner. */
import { createHash } from 'node:crypto';
import path from 'node:path';
import type { ArtifactSink } from '../artifacts.js';

export const UPDATE_MODES = ['default', 'missing', 'changed', 'all', 'none'] as const;

/**
 * Which baselines a run writes, as in Playwright. `default`: missing ones, and their tests fail. `missing`: the same, but
 * the tests pass. `changed`, which a bare `--update-snapshots` means: also those that do not match. `all`: also those
 * that match only within the tolerance. `none`: none.
 */
export type UpdateMode = (typeof UPDATE_MODES)[number];

export type SnapshotKind = 'screenshot' | 'aria';

/** How far a screenshot may be from its baseline. */
export interface ScreenshotTolerance {
  /** How far apart two colours may be and still count as the same, from 0 to 1. Defaults to 0.2. */
  threshold?: number;
  /** How many pixels may differ. Defaults to none. */
  maxDiffPixels?: number;
  /** What share of the pixels may differ, from 0 to 1. Where both limits are given, both must hold. */
  maxDiffPixelRatio?: number;
}

/** The part of a config's `expect` that sets the defaults of the two matchers. They check it themselves. */
export interface SnapshotDefaults {
  toHaveScreenshot?: ScreenshotTolerance;
  toMatchAriaSnapshot?: {
    /** How children are compared where a snapshot has no `/children`. Defaults to `'contain'`. */
    children?: 'contain' | 'equal' | 'deep-equal';
  };
}

/** One run of one test. It must be the same object for the whole run, since unnamed baselines are counted on it. */
export interface SnapshotTest extends ArtifactSink {
  /** The titles of the test's groups and its own, without the file or project. */
  titles: readonly string[];
  updateSnapshots: UpdateMode;
  /** Makes both matchers pass without looking. */
  ignoreSnapshots: boolean;
  snapshotDefaults: SnapshotDefaults;
  /** Whether the runner writes a matcher result's `suggestedRebaseline` into the test's source, as Playwright does. */
  updatesInlineSnapshots: boolean;
  /** Where a baseline lies. `name` is a relative path with its extension, fit for a file. See `defaultSnapshotPath`. */
  snapshotPath(kind: SnapshotKind, name: string): string;
  /** Fails the test but lets it go on. It must not be retried: a retry would pass on the baseline just written. */
  failSoftly(error: Error): void;
}

/** Where Playwright keeps a baseline unless it is configured otherwise. Only screenshots differ by project and platform. */
export function defaultSnapshotPath(testFile: string, kind: SnapshotKind, name: string, project = ''): string {
  const folder = `${testFile}-snapshots`;
  if (kind === 'aria') return path.join(folder, name);
  const { dir, name: stem, ext } = path.parse(name);
  return path.join(folder, dir, [stem, fitForFile(project), process.platform].filter(Boolean).join('-') + ext);
}

/** Each run of ASCII characters other than letters, digits and hyphens becomes one hyphen, as in Playwright. */
export function fitForFile(text: string): string {
  return text.replace(/[^a-zA-Z0-9\-\u0080-\uffff]+/g, '-');
}

/** As in Playwright, so that a long title gives the same file. */
const LONGEST_TITLE = 100;
const HASH_LENGTH = 5;

export function abridge(title: string): string {
  if (title.length <= LONGEST_TITLE) return title;
  const middle = `-${createHash('sha1').update(title).digest('hex').slice(0, HASH_LENGTH)}-`;
  const kept = LONGEST_TITLE - middle.length;
  return title.slice(0, Math.floor(kept / 2)) + middle + title.slice(-Math.ceil(kept / 2));
}
