import { type Accessible, unlessGone } from '../../atspi/accessible.js';
import { showing, WINDOW_ROLES, windowsAmong } from '../web/inner-windows.js';
import { withRoles } from '../web/search.js';
import { noteFrames } from './frames.js';
import { contentsOf } from './pages.js';

/** Chromium's own dialogs inside the window, and what its pages draw. */
export async function innerWindows(window: Accessible): Promise<Accessible[]> {
  const { pages = [], dialogs = [] } = contentsOf(window) ?? {};
  const at = (path: string): Accessible | [] => window.childAt([window.peer.name, path]) ?? [];
  return showing([...(await Promise.all(pages.flatMap(at).map(search))).flat(), ...dialogs.flatMap(at)]);
}

async function search(page: Accessible): Promise<Accessible[]> {
  const nodes = await withRoles(page, [...WINDOW_ROLES, 'internal frame']);
  const roles = await Promise.all(nodes.map((node) => unlessGone(node.role())));
  await noteFrames(
    page,
    nodes.filter((_, at) => roles[at] === 'internal frame'),
  );
  return windowsAmong(nodes, page);
}
