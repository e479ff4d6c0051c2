import type { Element } from '@paneproof/model';
import { isFromWindows } from '../kinds.js';
import { chromium } from './chromium.js';
import { gtk3, gtk4 } from './gtk.js';
import { java } from './java.js';
import { qt } from './qt.js';
import { standard, type Toolkit } from './toolkit.js';
import { win32, winForms, xaml } from './windows.js';

/** By the names that the drivers give as `framework`. */
const TOOLKITS = new Map<string | undefined, Toolkit>([
  ['GTK3', gtk3],
  ['GTK4', gtk4],
  ['Qt', qt],
  ['Chromium', chromium],
  ['Chrome', chromium],
  ['Java', java],
  ['WPF', xaml],
  ['XAML', xaml],
  ['WinForm', winForms],
]);

export function toolkitOf(framework: string | undefined, window: Element): Toolkit {
  return TOOLKITS.get(framework) ?? (isFromWindows(window) ? win32 : standard);
}
