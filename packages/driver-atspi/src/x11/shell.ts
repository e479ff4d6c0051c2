import { intersect, type ShellSurface } from '@paneproof/model';
import type { XConnection } from './connection.js';
import { clientAreaOf } from './describe.js';
import type { Windows } from './windows.js';

/** A panel holds a socket, and that the window of another process. */
const EMBEDDING_DEPTH = 3;

/** The panels, and the tray if there is one. X11 has no standard for a start menu or a notification centre. */
export async function listShell(x: XConnection, windows: Windows, signal: AbortSignal): Promise<ShellSurface[]> {
  const [all, screen, trayOwner] = await Promise.all([
    windows.list(signal),
    clientAreaOf(x, x.root, signal),
    x.request('GetSelectionOwner', [x.atoms._NET_SYSTEM_TRAY_S0], signal),
  ]);
  // A panel that hides by itself has two windows, and parks one of them off the screen.
  const panels = all.filter(({ dock, info }) => dock && intersect(info.bounds, screen)).map(({ info }) => info);
  const surfaces = panels.map((window): ShellSurface => ({ kind: 'taskbar', window }));
  if (!trayOwner) return surfaces;

  // The owner is a window that never shows, and its process may be one that a panel has started for its tray.
  const pid = await windows.pidOf(trayOwner, signal);
  const holdsTray = async (id: number, depth = EMBEDDING_DEPTH): Promise<boolean> => {
    if ((await windows.pidOf(id, signal)) === pid) return true;
    if (depth === 0) return false;
    const { children } = await x.request('QueryTree', [id], signal);
    return (await Promise.all(children.map((child) => holdsTray(child, depth - 1)))).includes(true);
  };
  const holders = await Promise.all(panels.map(({ id }) => holdsTray(id)));
  return [...surfaces, { kind: 'tray', window: panels[holders.indexOf(true)] }];
}
