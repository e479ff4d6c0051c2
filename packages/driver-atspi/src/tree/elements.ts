import { hasState, type LiveElement, type Role, type State } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import type { Visibility } from '../toolkits/toolkit.js';
import { comboField } from './combo-box.js';
import { addFacets } from './facets.js';
import { buildItems, managesItems } from './items.js';
import { nameOf } from './names.js';
import { buildOpened, opensPopup } from './popups.js';
import { possibleRoles, roleOf } from './roles.js';
import { madeUp, origins, type Scan } from './scan.js';
import { listStates, statesOf } from './states.js';

/** What is inside these is only how they are drawn. */
const LEAVES = new Set<Role>([
  'text',
  'img',
  'separator',
  'scrollbar',
  'slider',
  'spinbutton',
  'progressbar',
  'checkbox',
  'radio',
]);

/** The elements that an object stands for: usually one; none if it is not wanted; for a tab, also its panel. */
export async function buildElements(scan: Scan, node: Accessible, insideHidden: boolean): Promise<LiveElement[]> {
  if (!scan.enter(node)) return [];
  const possible = possibleRoles(await node.role());
  const wanted = scan.wants(possible);
  if (!wanted && possible.every((role) => LEAVES.has(role))) return [];

  const visibility = insideHidden ? 'hidden' : await node.peer.toolkit.visibility(node);
  if (visibility === 'hidden' && !scan.hidden) return [];
  const element = await buildElement(scan, node, visibility, { bare: !wanted });
  if (element.role !== 'tab' || element.children.length === 0)
    return wanted || element.children.length > 0 ? [element] : [];
  return splitTab(scan, node, element);
}

/** One element with what is inside it. A `bare` one only holds others, and is read without name and facets. */
export async function buildElement(
  scan: Scan,
  node: Accessible,
  visibility: Visibility,
  { bare = false, role: givenRole }: { bare?: boolean; role?: Role } = {},
): Promise<LiveElement> {
  const role = givenRole ?? (await roleOf(node));
  const [name, states, nativeRole] = await Promise.all([
    bare ? '' : nameOf(node, role),
    statesOf(node, role),
    node.role(),
  ]);
  if (visibility !== 'shown') states.add(visibility);
  if (role === 'combobox' && !bare && (await comboField(node))) states.add('editable');
  const element: LiveElement = {
    key: node.key,
    role,
    name,
    nativeRole,
    states: listStates(states),
    actions: [],
    children: [],
  };
  origins.set(element, { node, rebuild: (again, fresh) => rebuildElement(again, fresh, givenRole) });

  // What is inside may decide whether the element is expanded, which its actions depend on.
  const inside = addChildren(scan, node, element);
  const facets = bare ? [] : scan.facets;
  await Promise.all([
    inside,
    (opensPopup(role) ? inside : Promise.resolve()).then(() => addFacets(element, node, facets)),
  ]);
  return element;
}

async function rebuildElement(
  scan: Scan,
  node: Accessible | undefined,
  role: Role | undefined,
): Promise<LiveElement | undefined> {
  if (!node) return undefined;
  const inHiddenWindow = !node.frame.window || node.frame.window.info.state === 'minimized';
  const element = await buildElement(scan, node, inHiddenWindow ? 'hidden' : await node.peer.toolkit.visibility(node), {
    role,
  });
  return element.role === 'tab' ? { ...element, children: [] } : element;
}

async function addChildren(scan: Scan, node: Accessible, element: LiveElement): Promise<void> {
  const { role } = element;
  if (LEAVES.has(role) || role === 'cell' || role === 'treeitem') {
    // The parts of a cell that its table makes on demand are only how it is drawn.
    if (LEAVES.has(role) || (node.parent && (await managesItems(node.parent)))) return;
  }
  if (opensPopup(role)) return buildOpened(scan, node, element);
  if (!scan.deep) return;
  if (await managesItems(node)) return buildItems(scan, node, element);
  const children = await buildChildren(scan, await node.children(), hasState(element, 'hidden'));
  // A text field's own panes are of no use to anyone.
  element.children =
    role === 'textbox' ? children.flatMap((child) => (child.role === 'generic' ? child.children : [child])) : children;
  if (role === 'tablist')
    element.children.sort((a, b) => Number(a.role === 'tabpanel') - Number(b.role === 'tabpanel'));
  if (role === 'table' || role === 'treegrid') numberRows(element);
}

export async function buildChildren(scan: Scan, nodes: Accessible[], insideHidden: boolean): Promise<LiveElement[]> {
  const built = await Promise.all(nodes.map((child) => scan.tolerate(buildElements(scan, child, insideHidden))));
  return built.flatMap((elements) => elements ?? []);
}

/** GTK puts a page inside its tab. Everywhere else they stand side by side, and a tab's text is its title. */
async function splitTab(scan: Scan, node: Accessible, tab: LiveElement): Promise<LiveElement[]> {
  const panelOf = async (again: Scan, children: LiveElement[], of: Accessible): Promise<LiveElement> => {
    const states: State[] =
      children.length > 0 && children.every((child) => hasState(child, 'hidden')) ? ['hidden'] : [];
    const panel = madeUp(`${tab.key}/panel`, 'tabpanel', await nameOf(of, 'tab'), states, children);
    if (again.facets.includes('bounds')) panel.bounds = await (await of.children())[0]?.bounds();
    origins.set(panel, {
      node: of,
      rebuild: async (next, fresh) =>
        fresh && panelOf(next, next.deep ? await buildChildren(next, await fresh.children(), false) : [], fresh),
    });
    return panel;
  };
  const panel = await panelOf(scan, tab.children, node);
  tab.children = [];
  return [tab, panel];
}

/** A table with rows of its own, as in a web page, is read whole, so its rows and cells are numbered by counting. */
function numberRows(table: LiveElement): void {
  const rowsIn = (element: LiveElement): LiveElement[] =>
    element.children.flatMap((child) => (child.role === 'row' ? [child] : rowsIn(child)));
  let next = 0;
  for (const row of rowsIn(table)) {
    if (!row.children.some(({ role }) => role === 'columnheader')) row.row = next++;
    for (const [column, cell] of row.children.entries()) Object.assign(cell, { row: row.row, column });
  }
}
