import type { Reading } from '../live/reading.js';
import type { Change } from './script.js';

/** The app just before some input. */
export interface Observation {
  reading: Reading;
  /** Set where a person was quicker than the reads: `reading` may be from after the input, and this is from before. */
  earlier?: Reading;
}

/** How a gesture has turned out, as far as that is known. */
export interface Outcome {
  /** The app since. Absent until it has been read, and without windows once it has ended. */
  after?: Reading;
  /** Whether the gesture is over. */
  isFinal: boolean;
}

/** Something that a person has done. What it is in a test may depend on what it has changed. */
export type Gesture = (outcome: Outcome) => Change;
