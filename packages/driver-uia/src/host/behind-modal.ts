/** In a window that a modal dialog has disabled, Windows' proxies call everything disabled. This finds out what is. */
import { sameRect } from '@paneproof/model';
import { MF_BYPOSITION, MF_DISABLED, MF_GRAYED, STATE_SYSTEM_UNAVAILABLE } from '../bindings/constants.js';
import { controlOf } from '../classic/controls.js';
import { toolbarButtonsOf } from '../classic/toolbar.js';
import { user32 } from '../native/ffi.js';
import { boundsOf, isType, type UiaNode, withProperties } from '../tree/node.js';

const NO_SUCH_ITEM = 0xffffffff;

/** Whether the windowless child at this place is enabled. Nothing if that is not known. */
type EnabledCheck = (child: UiaNode, at: number) => boolean | undefined;

export function withItemsEnabled(window: UiaNode): UiaNode {
  const top = window.properties.NativeWindowHandle ?? 0;
  const visit = (node: UiaNode, inherited: EnabledCheck | undefined): UiaNode => {
    const check = enabledCheckOf(node, top) ?? inherited;
    const children = node.children.map((child, at) => {
      const { NativeWindowHandle, IsEnabled } = child.properties;
      if (NativeWindowHandle) return visit(child, undefined);
      const isEnabled = IsEnabled === false && (check?.(child, at) ?? isAvailable(child));
      return visit(isEnabled ? withProperties(child, { IsEnabled: true }) : child, check);
    });
    return { ...node, children };
  };
  return visit(window, undefined);
}

function enabledCheckOf(node: UiaNode, top: number): EnabledCheck | undefined {
  const { NativeWindowHandle: hwnd, IsEnabled, AutomationId, FrameworkId } = node.properties;
  if (hwnd && IsEnabled === false) return () => false;
  // The items of a classic list, table, tree or tab control have no such state of their own.
  if (hwnd && controlOf(hwnd)) return () => true;
  const buttons = hwnd ? toolbarButtonsOf(hwnd) : undefined;
  if (buttons) return (child) => buttons.find(({ bounds }) => sameRect(bounds, boundsOf(child)))?.isEnabled;
  if (hwnd || FrameworkId !== 'Win32' || !isType(node, 'MenuBar') || AutomationId === 'SystemMenuBar') return undefined;
  return (_, at) => {
    const state = user32.GetMenuState(user32.GetMenu(top), at, MF_BYPOSITION);
    return state === NO_SUCH_ITEM ? undefined : (state & (MF_GRAYED | MF_DISABLED)) === 0;
  };
}

/** Active Accessibility gives an item's own state. */
function isAvailable({ properties: { LegacyIAccessibleState, FrameworkId } }: UiaNode): boolean {
  return (
    FrameworkId === 'Win32' &&
    LegacyIAccessibleState !== undefined &&
    !(LegacyIAccessibleState & STATE_SYSTEM_UNAVAILABLE)
  );
}
