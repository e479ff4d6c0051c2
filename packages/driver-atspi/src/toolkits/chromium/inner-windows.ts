import { type Accessible, Gone, unlessGone } from '../../atspi/accessible.js';
import { NATIVE_ROLES, type NativeRole, RELATION, type Reference } from '../../atspi/protocol.js';
import { contentsOf } from './pages.js';

const MATCH_ALL = 1;
const MATCH_ANY = 2;
const IN_TREE_ORDER = 1;
const SOUGHT: NativeRole[] = ['alert', 'combo box', 'dialog'];
/** All three are in the first word of the set of roles. */
const ROLE_SET = [SOUGHT.reduce((bits, role) => bits | (1 << NATIVE_ROLES.indexOf(role)), 0), 0, 0, 0];
const RULE = [[0, 0], MATCH_ALL, [], MATCH_ALL, ROLE_SET, MATCH_ANY, [], MATCH_ALL, false];

/** The dialogs that are drawn inside the window, and the open lists of the combo boxes that its pages build. */
export async function innerWindows(window: Accessible): Promise<Accessible[]> {
  const { pages = [], dialogs = [] } = contentsOf(window) ?? {};
  const at = (path: string): Accessible | [] => window.childAt([window.peer.name, path]) ?? [];
  const found = [...(await Promise.all(pages.flatMap(at).map(search))).flat(), ...dialogs.flatMap(at)];
  const states = await Promise.all(found.map((node) => unlessGone(node.states())));
  return found.filter((_, at) => states[at]?.has('showing'));
}

async function search(page: Accessible): Promise<Accessible[]> {
  const matches = await page.ask<Reference[]>(
    'Collection',
    'GetMatches',
    '(aiia{ss}iaiiasib)uib',
    RULE,
    IN_TREE_ORDER,
    0,
    true,
  );
  // The page has been replaced since the survey, so the read must start again.
  if (!matches) throw new Gone();
  const nodes = matches.flatMap((reference) => page.childAt(reference) ?? []);
  const found = await Promise.all(nodes.map((node) => unlessGone(windowsOf(node, page))));
  return found.flatMap((each) => each ?? []);
}

async function windowsOf(node: Accessible, page: Accessible): Promise<Accessible[]> {
  const role = await node.role();
  if (role === 'dialog') return [node];
  if (role === 'alert') return (await node.attributes())['xml-roles']?.includes('alertdialog') ? [node] : [];
  if (!(await node.states()).has('expanded')) return [];
  const candidates = [...(await node.related(RELATION.controllerFor)), ...(await node.children())];
  const roles = await Promise.all(candidates.map((each) => each.role()));
  return candidates.flatMap(
    ({ peer, path }, at) => (roles[at] === 'list box' && page.childAt([peer.name, path])) || [],
  );
}
