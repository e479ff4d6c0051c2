import type { DisplayInfo, Rect } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { STRUCTS } from '../bindings/structs.js';
import { enumerate, outValue, shcore, user32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';
import { clientOriginOf } from './hwnd.js';

/** Without this, Windows scales every coordinate and capture as if all monitors were at 100%. */
export function usePhysicalPixels(): void {
  // The process's setting covers threads that UI Automation starts. It can be made only once, and may have been.
  user32.SetProcessDpiAwarenessContext(C.DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2);
  user32.SetThreadDpiAwarenessContext(C.DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2);
}

export function listDisplays(): DisplayInfo[] {
  return enumerate('MONITORENUMPROC', (each) => user32.EnumDisplayMonitors(0, 0, each, 0)).map((monitor) => {
    const info = new Struct('MONITORINFO', { cbSize: STRUCTS.MONITORINFO.size });
    user32.GetMonitorInfoW(monitor, info.bytes);
    const [x, y] = [info.get('rcMonitor.left'), info.get('rcMonitor.top')];
    return {
      bounds: { x, y, width: info.get('rcMonitor.right') - x, height: info.get('rcMonitor.bottom') - y },
      scale: dpiOf(monitor) / C.USER_DEFAULT_SCREEN_DPI || 1,
      primary: (info.get('dwFlags') & C.MONITORINFOF_PRIMARY) !== 0,
    };
  });
}

function dpiOf(monitor: number): number {
  return outValue((target) => shcore.GetDpiForMonitor(monitor, C.MDT_EFFECTIVE_DPI, target, target));
}

/** Where a rectangle lies that a control gave in its own units. Windows stretches an app that does not scale itself. */
export function onScreen(hwnd: number, { x, y, width, height }: Rect): Rect {
  const [own, actual] = [
    user32.GetDpiForWindow(hwnd),
    dpiOf(user32.MonitorFromWindow(hwnd, C.MONITOR_DEFAULTTONEAREST)),
  ];
  const stretch = (length: number): number => (own && actual ? Math.round((length * actual) / own) : length);
  const origin = clientOriginOf(hwnd);
  return { x: origin.x + stretch(x), y: origin.y + stretch(y), width: stretch(width), height: stretch(height) };
}
