import { baseClassOf, stockClassOf } from '../win32/hwnd.js';
import { button } from './button.js';
import { comboBox } from './combo-box.js';
import type { Control } from './control.js';
import { listBox } from './list-box.js';
import { listView } from './list-view.js';
import { progressBar, trackBar, upDown } from './ranges.js';
import { tabControl } from './tab-control.js';
import { edit, staticText, statusBar } from './text.js';
import { treeView } from './tree-view.js';

const CONTROLS = [
  button,
  staticText,
  edit,
  comboBox,
  listBox,
  listView,
  treeView,
  tabControl,
  trackBar,
  progressBar,
  upDown,
  statusBar,
];

/** The kind of classic control that a window is, or was derived from. */
export function controlOf(hwnd: number): Control | undefined {
  const named = (name: string): Control | undefined => CONTROLS.find(({ classes }) => classes.test(name));
  return named(stockClassOf(hwnd)) ?? named(baseClassOf(hwnd));
}
