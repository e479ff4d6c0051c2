/** What Windows knows of a window without asking its app. None of this waits, even while the app is frozen. */
import type { Point, Rect } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { STRUCTS } from '../bindings/structs.js';
import { enumerate, outValue, user32 } from '../native/ffi.js';
import { Struct, textBuffer, textIn, toRect } from '../native/struct.js';

const LONGEST_CLASS_NAME = 256;
const LONGEST_TITLE = 4096;

export function classOf(hwnd: number, read = user32.GetClassNameW): string {
  const name = textBuffer(LONGEST_CLASS_NAME);
  read(hwnd, name, LONGEST_CLASS_NAME + 1);
  return textIn(name);
}

/** The class without what WinForms adds to it: `Button` for `WindowsForms10.Button.app.0.141b42a_r9_ad1`. */
export function stockClassOf(hwnd: number): string {
  return classOf(hwnd).replace(/^WindowsForms\d+\.(\w+)\..*/, '$1');
}

/** The system class that the window's own class was derived from, where Windows can tell. */
export const baseClassOf = (hwnd: number): string => classOf(hwnd, user32.RealGetWindowClassW);

/** For another process's window this reads the caption that Windows keeps, and sends no message. */
export function titleOf(hwnd: number): string {
  const title = textBuffer(LONGEST_TITLE);
  user32.GetWindowTextW(hwnd, title, LONGEST_TITLE + 1);
  return textIn(title);
}

export function styleOf(hwnd: number): number {
  return user32.GetWindowLongW(hwnd, C.GWL_STYLE);
}

export function hasStyle(hwnd: number, flags: number): boolean {
  return (styleOf(hwnd) & flags) !== 0;
}

export function isEnabled(hwnd: number): boolean {
  return !hasStyle(hwnd, C.WS_DISABLED);
}

export function rectOf(hwnd: number): Rect {
  const rect = new Struct('RECT');
  user32.GetWindowRect(hwnd, rect.bytes);
  return toRect(rect);
}

/** The inside of the window, on the screen. */
export function clientRectOf(hwnd: number): Rect {
  const rect = new Struct('RECT');
  user32.GetClientRect(hwnd, rect.bytes);
  return { ...toRect(rect), ...clientOriginOf(hwnd) };
}

export function clientOriginOf(hwnd: number): Point {
  const origin = new Struct('POINT');
  user32.ClientToScreen(hwnd, origin.bytes);
  return { x: origin.get('x'), y: origin.get('y') };
}

export function pidOf(hwnd: number): number {
  return outValue((target) => user32.GetWindowThreadProcessId(hwnd, target));
}

export function threadOf(hwnd: number): number {
  return user32.GetWindowThreadProcessId(hwnd, 0);
}

export function parentOf(hwnd: number): number {
  return user32.GetAncestor(hwnd, C.GA_PARENT);
}

export function topLevelOf(hwnd: number): number {
  return user32.GetAncestor(hwnd, C.GA_ROOT);
}

/** From the top of the stacking order, which in a dialog is also the tab order. */
export function childrenOf(hwnd: number): number[] {
  // Unlike a loop over GetWindow, this works on a snapshot, so it cannot run in circles while the app rearranges them.
  const descendants = enumerate('WNDENUMPROC', (each) => user32.EnumChildWindows(hwnd, each, 0));
  return descendants.filter((child) => parentOf(child) === hwnd);
}

/** From the top of the stacking order. */
export function allTopLevel(): number[] {
  return enumerate('WNDENUMPROC', (each) => user32.EnumWindows(each, 0));
}

/** Which windows of the window's thread have the keyboard and the caret, and whether that thread is running a menu. */
export function threadStateOf(hwnd: number): { focus: number; caret: number; inMenu: boolean } {
  const info = new Struct('GUITHREADINFO', { cbSize: STRUCTS.GUITHREADINFO.size });
  user32.GetGUIThreadInfo(threadOf(hwnd), info.bytes);
  return {
    focus: info.get('hwndFocus'),
    caret: info.get('hwndCaret'),
    inMenu: (info.get('flags') & C.GUI_INMENUMODE) !== 0,
  };
}

/** The window that typed keys go to. Zero if there is none. */
export function focusedWindow(): number {
  const front = user32.GetForegroundWindow();
  return threadStateOf(front).focus || front;
}
