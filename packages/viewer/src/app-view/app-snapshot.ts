/** An app as it was seen at one time, wherever that comes from. */
import type { Rect, TraceElement, TreeIndex } from '@paneproof/model';

export type Tree = TreeIndex<TraceElement>;

/** What stays the same of an element from one tree to the next: its key in a live tree, else nothing but itself. */
export function identityOf(element: TraceElement): unknown {
  return 'key' in element ? element.key : element;
}

/** No browser makes a canvas with a longer side. */
export const LONGEST_SIDE = 16_384;

export interface Frame {
  image: CanvasImageSource;
  /** Where it lies on the screen. */
  bounds: Rect;
}

export interface AppSnapshot {
  frame?: Frame;
  tree?: Tree;
  /** Why something is missing. */
  problems: string[];
}
