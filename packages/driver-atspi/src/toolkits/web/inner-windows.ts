/** The dialogs that a page draws, and the open lists of the combo boxes that it builds. */
import { type Accessible, unlessGone } from '../../atspi/accessible.js';
import { type NativeRole, RELATION } from '../../atspi/protocol.js';
import { withRoles } from './search.js';

export const WINDOW_ROLES: NativeRole[] = ['alert', 'combo box', 'dialog'];

export async function windowsIn(page: Accessible): Promise<Accessible[]> {
  return showing(await windowsAmong(await withRoles(page, WINDOW_ROLES), page));
}

export async function windowsAmong(nodes: Accessible[], page: Accessible): Promise<Accessible[]> {
  const found = await Promise.all(nodes.map((node) => unlessGone(windowsOf(node, page))));
  return found.flatMap((each) => each ?? []);
}

export async function showing(nodes: Accessible[]): Promise<Accessible[]> {
  const states = await Promise.all(nodes.map((node) => unlessGone(node.states())));
  return nodes.filter((_, at) => states[at]?.has('showing'));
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
