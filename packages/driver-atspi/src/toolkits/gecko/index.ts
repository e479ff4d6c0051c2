import type { Command, LiveElement } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { pageOf } from '../web/ancestry.js';
import { hitTest, lookingAfter } from '../web/changes.js';
import type { WebToolkit } from '../web/engine.js';
import { isRepeatedText, web } from '../web/index.js';
import { overflows, placeAt, scrollBy } from '../web/overflow.js';
import { GeckoAccessible } from './accessible.js';
import { catchUp, catchUpWith, innerWindows } from './pages.js';
import { isDropDown, popupsOwnedBy } from './popups.js';
import { visibility } from './visibility.js';

/** Firefox, and what is built on its engine. */
export const gecko: WebToolkit = {
  ...web,
  name: 'Gecko',
  Accessible: GeckoAccessible,
  engine: {
    catchUpWith,
    untilChanged: lookingAfter(catchUpWith),
    objectAt: hitTest,
    scrolls: overflows,
    scrollBy,
    placeAt,
  },
  catchUp,
  visibility,
  innerWindows,
  popupsOwnedBy,
  isNoise,
  perform,
  // It shows the cursor of a move over whatever a drag is over.
  inputHints: (role, native) => ({ ...web.inputHints?.(role, native), hidesDropAnswer: true }),
};

async function perform(element: LiveElement, node: Accessible, command: Command): Promise<boolean | undefined> {
  // The action of an option in a closed <select> does nothing.
  const isClosedOption = element.states.includes('hidden') && (await node.attributes()).tag === 'option';
  // Setting a value changes what an <input> shows, and sends the page no event.
  const isSilent = command.type === 'setRange' && (await node.attributes()).tag === 'input';
  return isClosedOption || isSilent ? false : web.perform?.(element, node, command);
}

async function isNoise(node: Accessible): Promise<boolean> {
  if (!node.parent) return false;
  if (await isRepeatedText(node)) return true;
  if (await pageOf(node)) return false;
  // A window keeps an empty alert for what it announces.
  const isEmpty = (await node.role()) === 'alert' && !(await node.extents()) && (await node.childCount()) === 0;
  return isEmpty || isDropDown(node);
}
