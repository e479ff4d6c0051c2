import type { DisplayInfo } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { STRUCTS } from '../bindings/structs.js';
import { enumerate, outValue, shcore, user32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';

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
    const dpi = outValue((target) => shcore.GetDpiForMonitor(monitor, C.MDT_EFFECTIVE_DPI, target, target));
    return {
      bounds: { x, y, width: info.get('rcMonitor.right') - x, height: info.get('rcMonitor.bottom') - y },
      scale: dpi / C.USER_DEFAULT_SCREEN_DPI || 1,
      primary: (info.get('dwFlags') & C.MONITORINFOF_PRIMARY) !== 0,
    };
  });
}
