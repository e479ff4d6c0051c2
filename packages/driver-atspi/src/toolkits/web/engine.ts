import type { Point } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import type { Toolkit } from '../../atspi/toolkit.js';

/** Where web engines differ, beyond what their subclass of `WebAccessible` corrects. */
export interface Engine {
  /** Resolves when the pages in the object's window have handled what was sent to them. */
  catchUpWith(node: Accessible): Promise<void>;
  /** Looks after each change of the page, until something is seen or the page has had time enough. */
  untilChanged<T>(page: Accessible, look: () => Promise<T | undefined>): Promise<T | undefined>;
  /** What a press at the point would reach. It is the page itself if that does not say. */
  objectAt(page: Accessible, point: Point): Promise<Accessible>;
  /** Whether the object has more in it than it shows at a time. */
  scrolls(node: Accessible): Promise<boolean>;
  /** Scrolls an object that `scrolls`, by notches of the wheel. */
  scrollBy(scroller: Accessible, by: { dx: number; dy: number }): Promise<boolean>;
  /** Scrolls the object to this many pixels below the top of what scrolls it. */
  placeAt(node: Accessible, scroller: Accessible, offset: number): Promise<boolean>;
}

export interface WebToolkit extends Toolkit {
  engine: Engine;
}

export function engineOf({ peer }: Accessible): Engine {
  return (peer.toolkit as WebToolkit).engine;
}
