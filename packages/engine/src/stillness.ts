import type { Bitmap } from '@paneproof/model';
import { describeDifference, type Tolerance, withoutCaret } from '@paneproof/vision';

/** No toolkit shows or hides a blinking caret for longer. GTK's 800 ms is the longest. */
const LONGEST_BLINK = 900;
/** On a busy machine, a few frames far apart could all fall on the same phase of a blink. */
const FRAMES_TO_RULE_OUT_BLINK = 6;

/** What the newest frame shows. */
export interface Observation {
  picture: Bitmap;
  /**
   * `moving`: it differs from the frame before, which is `previous`. `still`: it does not, but may show a caret that is
   * about to blink. `settled`: it has been watched for long enough to show none.
   */
  state: 'moving' | 'still' | 'settled';
  previous?: Bitmap;
}

/** Frames in a row that are the same. */
interface Run {
  first: Bitmap;
  since: number;
  frames: number;
}

/**
 * Tells from a series of frames when a picture is at rest. Not every toolkit lets its caret be hidden or located from
 * outside, so a caret is known by what it does: a thin bar that comes and goes while nothing else changes.
 */
export class Stillness {
  readonly #tolerance: Tolerance;
  /** The newest first. */
  #runs: Run[] = [];

  constructor(tolerance: Tolerance) {
    this.#tolerance = tolerance;
  }

  see(frame: Bitmap, now: number): Observation {
    let [run] = this.#runs;
    if (!run || !this.#same(run.first, frame)) {
      run = { first: frame, since: now, frames: 0 };
      this.#runs = [run, ...this.#runs.slice(0, 2)];
    }
    run.frames++;
    if (now - run.since > LONGEST_BLINK && run.frames >= FRAMES_TO_RULE_OUT_BLINK)
      return { picture: frame, state: 'settled' };

    const [, before, beforeThat] = this.#runs;
    const bare = before && withoutCaret(before.first, frame);
    if (bare && beforeThat && this.#same(beforeThat.first, frame)) return { picture: bare, state: 'settled' };
    if (run.frames > 1) return { picture: frame, state: 'still' };
    return { picture: frame, state: 'moving', previous: before?.first };
  }

  /** A caret must count as a change even where the tolerance would cover it. */
  #same(a: Bitmap, b: Bitmap): boolean {
    return !withoutCaret(a, b) && describeDifference(a, b, this.#tolerance) === undefined;
  }
}
