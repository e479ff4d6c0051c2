import { visiblePart } from '@paneproof/model';
import { type Colour, fillRect, type Tolerance } from '@paneproof/vision';
import { withPointerParked } from './actions/park-pointer.js';
import { type AssertionResult, type AssertionSpec, assertionStep, type Verdict } from './assertion.js';
import type { Call } from './calls/call.js';
import type { Target } from './context.js';
import { lookUp, refresh } from './lookup.js';
import { targetOf } from './objects/internals.js';
import { type Picture, tryCapture } from './screenshot.js';
import { type Observation, Stillness } from './stillness.js';

export type { Observation };

export interface ScreenshotAssertion extends AssertionSpec {
  /** Locators whose matches are painted over. */
  mask: readonly unknown[];
  maskColour: Colour;
  /** Frames that differ by no more count as the same. */
  tolerance: Tolerance;
}

/** Takes pictures of an app or of a locator's one match until one satisfies the assertion. */
export function waitForScreenshot(
  subject: unknown,
  spec: ScreenshotAssertion,
  judge: (observation: Observation) => Verdict,
): Promise<AssertionResult> {
  const target = targetOf(subject, `the subject of ${spec.name}`);
  const masks = spec.mask.map((each) => targetOf(each, 'each mask'));
  const stillness = new Stillness(spec.tolerance);
  return assertionStep(target, spec, (call, wait) =>
    withPointerParked(call, target.app, () =>
      wait(async () => {
        // A frozen app's windows can still be captured, and keep perfectly still.
        await target.app.driver.sync(call.signal);
        const picture = await tryCapture(call, target);
        for (const mask of masks) await paintOver(call, picture, mask, spec.maskColour);
        return judge(stillness.see(picture, performance.now()));
      }),
    ),
  );
}

async function paintOver(call: Call, picture: Picture, mask: Target, colour: Colour): Promise<void> {
  // Rows that have not been read are not in the picture.
  const { matches, index } = await lookUp(call, mask);
  for (const found of matches.map((element) => ({ app: mask.app, element, index }))) {
    const element = await refresh(call, found, { facets: ['bounds'] });
    const area = element.states.includes('hidden') ? undefined : visiblePart(element);
    if (area) fillRect(picture, area, colour);
  }
}
