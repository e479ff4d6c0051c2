import { writeFile } from 'node:fs/promises';
import { type Observation, waitForScreenshot } from '@paneproof/engine';
import { type Bitmap, invalidFile, messageOf } from '@paneproof/model';
import { decodePng, describeDifference, drawDifference, encodePng, samePixels } from '@paneproof/vision';
import { failure, type MatcherContext, type MatcherResult, specOf } from '../matchers/assert.js';
import { Baseline, describeMissing } from './baseline.js';
import { type MatcherRun, PASSED, WROTE_BASELINE } from './results.js';
import { readScreenshotArguments, type ScreenshotMatcherOptions, type ScreenshotName } from './screenshot-options.js';
import type { SnapshotTest } from './snapshot-test.js';

const MOVING = 'a picture that keeps changing';

export async function assertScreenshot(
  context: MatcherContext,
  run: MatcherRun,
  subject: unknown,
  first: ScreenshotName | ScreenshotMatcherOptions | undefined,
  second: ScreenshotMatcherOptions | undefined,
): Promise<MatcherResult> {
  const { test } = run;
  const { name, timeout, ...shot } = readScreenshotArguments(first, second, test.snapshotDefaults.toHaveScreenshot);
  const isNot = context.isNot ?? false;
  if (test.ignoreSnapshots) return { ...PASSED, pass: !isNot };
  const baseline = new Baseline(run, 'screenshot', name);
  const mode = isNot ? 'none' : test.updateSnapshots;
  const mayReplace = mode === 'changed' || mode === 'all';
  const stored = baseline.read();
  if (!stored && mode === 'none') return { pass: isNot, message: () => describeMissing(baseline.file, isNot) };
  const expected = stored && decodeBaseline(stored, baseline.file, mayReplace);
  const wanted = mode === 'all' ? undefined : expected;

  let last: Observation | undefined;
  const spec = {
    ...specOf(context, 'toHaveScreenshot', { timeout }),
    expected: `${isNot ? 'not ' : ''}${baseline.file}`,
  };
  const result = await waitForScreenshot(subject, { ...spec, ...shot }, (observation) => {
    last = observation;
    if (observation.state === 'moving') return { met: false, received: observation.previous ? MOVING : 'one frame' };
    const difference = wanted && describeDifference(wanted, observation.picture, shot.tolerance);
    if (wanted && !difference) return { met: !isNot, received: 'the same picture' };
    const received = difference ?? 'a picture that has not been still for long enough';
    // A baseline holds no caret, so a match needs no wait for one to blink. All else does.
    return { met: observation.state === 'settled' && (isNot || !wanted), received };
  });
  const observation = result.observed ? last : undefined;
  if (result.met && wanted) return { ...PASSED, pass: !isNot };

  if (observation?.state === 'settled' && (!stored || mayReplace)) {
    if (expected && samePixels(expected, observation.picture)) return PASSED;
    const png = encodePng(observation.picture, { small: true });
    if (stored) baseline.replace(png);
    else {
      baseline.create(png);
      await attachImages(test, baseline, { expected: observation.picture, actual: observation.picture });
    }
    return stored ? PASSED : WROTE_BASELINE;
  }

  const against = observation?.previous ?? expected;
  const diff =
    observation && against && !isNot ? drawDifference(against, observation.picture, shot.tolerance) : undefined;
  await attachImages(test, baseline, { expected, previous: observation?.previous, actual: observation?.picture, diff });
  const advice = observation?.previous ? ['Two frames in a row must be the same. Put what moves in { mask }.'] : [];
  const explained = { ...result, hints: [...result.hints, ...advice] };
  return { pass: isNot, message: () => failure(spec.name, spec.expected, explained) };
}

function decodeBaseline(stored: Buffer, file: string, mayReplace: boolean): Bitmap | undefined {
  try {
    return decodePng(stored);
  } catch (error) {
    if (mayReplace) return undefined;
    const advice = 'Restore it, or write it anew with --update-snapshots.';
    const message = `the baseline ${file} is damaged: ${messageOf(error)}. ${advice}`;
    throw invalidFile(message, { cause: error });
  }
}

/** Playwright's report shows attachments as one comparison if their names differ only in these endings. */
async function attachImages(
  test: SnapshotTest,
  baseline: Baseline,
  images: Partial<Record<'expected' | 'previous' | 'actual' | 'diff', Bitmap>>,
): Promise<void> {
  for (const [ending, image] of Object.entries(images)) {
    if (!image) continue;
    const name = `${baseline.outputName}-${ending}.png`;
    const copy = test.outputPath(name);
    await writeFile(copy, encodePng(image));
    await test.attach(name, { path: copy, contentType: 'image/png' });
  }
}
