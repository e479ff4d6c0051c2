import { type Accessible, unlessGone } from '../../atspi/accessible.js';
import { RELATION } from '../../atspi/protocol.js';
import { noteFrames } from './frames.js';
import { contentsOf } from './pages.js';
import { withRoles } from './search.js';

/** The dialogs that are drawn inside the window, and the open lists of the combo boxes that its pages build. */
export async function innerWindows(window: Accessible): Promise<Accessible[]> {
  const { pages = [], dialogs = [] } = contentsOf(window) ?? {};
  const at = (path: string): Accessible | [] => window.childAt([window.peer.name, path]) ?? [];
  const found = [...(await Promise.all(pages.flatMap(at).map(search))).flat(), ...dialogs.flatMap(at)];
  const states = await Promise.all(found.map((node) => unlessGone(node.states())));
  return found.filter((_, at) => states[at]?.has('showing'));
}

async function search(page: Accessible): Promise<Accessible[]> {
  const nodes = await withRoles(page, ['alert', 'combo box', 'dialog', 'internal frame']);
  const roles = await Promise.all(nodes.map((node) => unlessGone(node.role())));
  await noteFrames(
    page,
    nodes.filter((_, at) => roles[at] === 'internal frame'),
  );
  const found = await Promise.all(nodes.map((node) => unlessGone(windowsOf(node, page))));
  return found.flatMap((each) => each ?? []);
}

async function windowsOf(node: Accessible, page: Accessible): Promise<Accessible[]> {
  const role = await node.role();
  if (role === 'dialog') return [node];
  if (role === 'alert') return (await node.attributes())['xml-roles']?.includes('alertdialog') ? [node] : [];
  if (role !== 'combo box' || !(await node.states()).has('expanded')) return [];
  const candidates = [...(await node.related(RELATION.controllerFor)), ...(await node.children())];
  const roles = await Promise.all(candidates.map((each) => each.role()));
  return candidates.flatMap(
    ({ peer, path }, at) => (roles[at] === 'list box' && page.childAt([peer.name, path])) || [],
  );
}
