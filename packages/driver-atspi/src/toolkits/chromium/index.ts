import type { Accessible } from '../../atspi/accessible.js';
import { pageOf } from '../web/ancestry.js';
import type { WebToolkit } from '../web/engine.js';
import { isRepeatedText, web } from '../web/index.js';
import { ChromiumAccessible } from './accessible.js';
import { coverOf, perform } from './click-guard.js';
import { objectAt, untilChanged } from './hit-test.js';
import { innerWindows } from './inner-windows.js';
import { catchUp, catchUpWith } from './pages.js';
import { placeAt, scrollBy, scrolls } from './scrolling.js';

/** A menu item's name ends in its shortcut: `Find… Ctrl+F`. */
const SHORTCUT = /\s+((Ctrl|Alt|Shift|Meta|Super)\+\S+|F\d{1,2})$/;

/** What an English browser calls a picture that has no name. */
const IMAGE_ADVICE = /(?:^|\. )To get missing image descriptions, open the context menu\.$/;

/** Chromium, and what is built on it, as Electron is. */
export const chromium: WebToolkit = {
  ...web,
  name: 'Chromium',
  Accessible: ChromiumAccessible,
  engine: { catchUpWith, untilChanged, objectAt, scrolls, scrollBy, placeAt },
  perform,
  catchUp,
  coverOf,
  innerWindows,
  isNoise,
  cleanName: (name, role) => name.trim().replace(role.startsWith('menuitem') ? SHORTCUT : IMAGE_ADVICE, ''),
};

async function isNoise(node: Accessible): Promise<boolean> {
  if (!node.parent) return false;
  // A window has hundreds of views that it never shows.
  return (await pageOf(node)) ? isRepeatedText(node) : !(await node.states()).has('visible');
}
