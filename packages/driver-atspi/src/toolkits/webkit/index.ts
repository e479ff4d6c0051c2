import type { LiveElement } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { mayBeDisplaced } from '../embedded/sockets.js';
import { hitTest, lookingAfter } from '../web/changes.js';
import type { WebToolkit } from '../web/engine.js';
import { web } from '../web/index.js';
import { overflows, placeAt } from '../web/overflow.js';
import { WebKitAccessible } from './accessible.js';
import { scrollPosition, viewportOf } from './clipping.js';
import { catchUpWith } from './hosts.js';

/** The process of a page in a WebKitGTK view. It has no windows: its tree hangs in that of a GTK app. */
export const webkit: WebToolkit = {
  ...web,
  name: 'WebKitGTK',
  Accessible: WebKitAccessible,
  engine: {
    catchUpWith,
    untilChanged: lookingAfter(catchUpWith),
    objectAt: hitTest,
    scrolls: overflows,
    // A box that scrolls may have no object, and scrolling to a point moves the page around it first.
    scrollBy: async () => false,
    placeAt,
  },
  viewportOf,
  scrollPosition,
  refine,
  // A page that the app has made editable looks like any other.
  unknownStates: { document: async () => ['readonly'] },
  // It reads `aria-description` as empty.
  omitsDescriptions: true,
};

/** A page does not know that its view has been hidden. */
async function refine(element: LiveElement, node: Accessible): Promise<void> {
  const isFilledPage = element.role === 'document' && (await node.childCount()) > 0;
  if (isFilledPage || (element.name && (await mayBeDisplaced(node)))) element.mayBeUndrawn = true;
}
