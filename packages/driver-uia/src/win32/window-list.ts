import { contains, type NativeWindow, type Point, type Rect } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { dwmapi, outValue, user32 } from '../native/ffi.js';
import { Struct, toRect } from '../native/struct.js';
import {
  allTopLevel,
  classOf,
  isEnabled,
  parentOf,
  pidOf,
  rectOf,
  styleOf,
  threadOf,
  titleOf,
  topLevelOf,
} from './hwnd.js';
import { OVERLAY_CLASS } from './overlay.js';

const DIALOG_CLASS = '#32770';
const POPUP_CLASSES = new Set(['#32768', 'ComboLBox', 'tooltips_class32']);
/** Windows' own windows: the shadow under a menu, and the pale copy that it shows in place of a frozen window. */
const DECORATION_CLASSES = new Set(['SysShadow', 'Ghost']);
/** A UWP app draws in a core window, inside a frame that belongs to ApplicationFrameHost.exe. */
const FRAME_CLASS = 'ApplicationFrameWindow';
const CORE_CLASS = 'Windows.UI.Core.CoreWindow';

/** The frame as the user sees it. Since Windows 10, `GetWindowRect` also counts invisible resizing borders. */
export function frameOf(hwnd: number): Rect {
  const rect = new Struct('RECT');
  const result = dwmapi.DwmGetWindowAttribute(hwnd, C.DWMWA_EXTENDED_FRAME_BOUNDS, rect.bytes, rect.bytes.length);
  return result === C.S_OK ? toRect(rect) : rectOf(hwnd);
}

/**
 * Whether it has shut the user out of the window that owns it. A dialog without an owner, or with a hidden one, has
 * disabled all of its thread's `older` windows instead, as WPF's and WinForms' ShowDialog do.
 */
export function isModal(hwnd: number, older: readonly number[]): boolean {
  if (!isEnabled(hwnd)) return false;
  const owner = user32.GetWindow(hwnd, C.GW_OWNER);
  if (owner !== 0 && (!isEnabled(owner) || user32.IsWindowVisible(owner))) return !isEnabled(owner);
  const others = older.filter((each) => threadOf(each) === threadOf(hwnd) && isShown(each) && !isPopup(each));
  return others.length > 0 && !others.some(isEnabled);
}

export function isShown(hwnd: number): boolean {
  if (!user32.IsWindowVisible(hwnd)) return false;
  const { width, height } = rectOf(hwnd);
  return width > 0 && height > 0 && !isCloaked(hwnd) && !isDecoration(classOf(hwnd));
}

/** The top-level window that a click at this point would reach, or that would swallow it for being disabled. */
export function topLevelAt(point: Point): number {
  const hit = topLevelOf(user32.WindowFromPoint(point));
  // WindowFromPoint passes over disabled windows, such as the one behind a modal dialog. A click does not.
  const stack = allTopLevel();
  const above = stack.includes(hit) ? stack.slice(0, stack.indexOf(hit)) : stack;
  const swallows = (hwnd: number): boolean =>
    !isEnabled(hwnd) && isShown(hwnd) && contains(frameOf(hwnd), point) && !letsClicksThrough(hwnd);
  return above.find(swallows) ?? hit;
}

/** Where a layered window is clear, it lets them through too, and only WindowFromPoint knows where that is. */
function letsClicksThrough(hwnd: number): boolean {
  return (extendedStyleOf(hwnd) & (C.WS_EX_TRANSPARENT | C.WS_EX_LAYERED)) !== 0;
}

function isDecoration(name: string): boolean {
  return DECORATION_CLASSES.has(name) || name.startsWith(OVERLAY_CLASS);
}

/** Suspended UWP apps and windows on another virtual desktop count as visible, but are not drawn. */
function isCloaked(hwnd: number): boolean {
  const size = Uint32Array.BYTES_PER_ELEMENT;
  return outValue((target) => dwmapi.DwmGetWindowAttribute(hwnd, C.DWMWA_CLOAKED, target, size)) !== 0;
}

const extendedStyleOf = (hwnd: number): number => user32.GetWindowLongW(hwnd, C.GWL_EXSTYLE);
const hasDialogFrame = (hwnd: number): boolean =>
  classOf(hwnd) === DIALOG_CLASS || (extendedStyleOf(hwnd) & C.WS_EX_DLGMODALFRAME) !== 0;

/** A menu, drop-down list or tooltip. */
export function isPopup(hwnd: number): boolean {
  if (POPUP_CLASSES.has(classOf(hwnd))) return true;
  if ((styleOf(hwnd) & C.WS_CAPTION) === C.WS_CAPTION || hasDialogFrame(hwnd)) return false;
  const isOwned = user32.GetWindow(hwnd, C.GW_OWNER) !== 0;
  const floating = C.WS_EX_TOOLWINDOW | C.WS_EX_NOACTIVATE | (isOwned ? C.WS_EX_TOPMOST : 0);
  return (extendedStyleOf(hwnd) & floating) !== 0;
}

function kindOf(hwnd: number, older: readonly number[]): NativeWindow['kind'] {
  if (isPopup(hwnd)) return 'popup';
  return hasDialogFrame(hwnd) || isModal(hwnd, older) ? 'dialog' : 'normal';
}

interface SeenWindow {
  /** A dialog stays one while a second dialog has disabled it. */
  isDialog: boolean;
  /** A minimised frame gives up its core window. */
  hostedPid?: number;
}

/** The desktop's top-level windows. Windows keeps no ages, so the oldest is the one that was seen first. */
export class WindowList {
  readonly #seen = new Map<number, SeenWindow>();
  #shown = new Set<number>();

  /** The shown and minimised windows, oldest first; with `pids`, only those of these processes. */
  list(pids?: ReadonlySet<number>): NativeWindow[] {
    // Among windows that are new together, the lower one is the likelier to be older, and an owner is always lower.
    // Windows hides a frozen window behind its ghost, which must not pass for the app having closed it.
    const counts = (hwnd: number): boolean =>
      isShown(hwnd) || (this.#shown.has(hwnd) && user32.IsHungAppWindow(hwnd) !== 0);
    // EnumWindows leaves out the shell's own menus, such as Start, which have the keyboard while they show.
    const front = user32.GetForegroundWindow();
    const isTopLevel = front !== 0 && parentOf(front) !== 0 && topLevelOf(front) === front;
    const shown = new Set([...allTopLevel().reverse(), ...(isTopLevel ? [front] : [])].filter(counts));
    this.#shown = shown;
    for (const hwnd of this.#seen.keys()) if (!user32.IsWindow(hwnd)) this.#seen.delete(hwnd);
    for (const hwnd of shown) if (!this.#seen.has(hwnd)) this.#seen.set(hwnd, { isDialog: false });
    return [...this.#seen.keys()]
      .filter((hwnd) => shown.has(hwnd) && (!pids || pids.has(this.#ownerOf(hwnd))))
      .map((hwnd) => this.describe(hwnd));
  }

  describe(hwnd: number): NativeWindow {
    const seen = this.#seen.get(hwnd);
    const byAge = [...this.#seen.keys(), hwnd];
    const kind = seen?.isDialog ? 'dialog' : kindOf(hwnd, byAge.slice(0, byAge.indexOf(hwnd)));
    if (seen) seen.isDialog = kind === 'dialog';
    return {
      id: hwnd,
      pid: this.#ownerOf(hwnd),
      title: titleOf(hwnd),
      kind,
      bounds: frameOf(hwnd),
      state: user32.IsIconic(hwnd) ? 'minimized' : user32.IsZoomed(hwnd) ? 'maximized' : 'normal',
      active: user32.GetForegroundWindow() === hwnd,
    };
  }

  #ownerOf(hwnd: number): number {
    if (classOf(hwnd) !== FRAME_CLASS) return pidOf(hwnd);
    const core = user32.FindWindowExW(hwnd, 0, CORE_CLASS, 0);
    const seen = this.#seen.get(hwnd);
    if (core && seen) seen.hostedPid = pidOf(core);
    return seen?.hostedPid ?? pidOf(core || hwnd);
  }
}
