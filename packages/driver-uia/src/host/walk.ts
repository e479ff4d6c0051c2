import { checkTreeDepth } from '@paneproof/model';
import type { UiaNode } from '../tree/node.js';

/** Where a walk of the tree stands. A provider may lead it in circles, or downwards for ever. */
export class Walk {
  constructor(
    private readonly depth = 0,
    private readonly met = new Set<string>(),
  ) {
    checkTreeDepth(depth);
  }

  /** The same walk, one level down. */
  down(): Walk {
    return new Walk(this.depth + 1, this.met);
  }

  /** False for an element that the walk has been to before. Some providers give two elements one runtime id. */
  meet({ key, properties }: UiaNode): boolean {
    const identity = JSON.stringify([key, properties.ControlType, properties.Name, properties.BoundingRectangle]);
    if (key && this.met.has(identity)) return false;
    this.met.add(identity);
    return true;
  }
}
