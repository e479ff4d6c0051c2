import { hasState, isField, type LiveElement, type ReadRequest, type Role } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import type { Visibility } from '../atspi/toolkit.js';
import type { XWindow } from '../x11/windows.js';
import { editorOf } from './cell-editor.js';
import { comboField } from './combo-box.js';
import { addFacets } from './facets.js';
import { isChildWindow } from './geometry.js';
import { buildItems, isDrawnItem, managesItems } from './items.js';
import { buildLinks } from './links.js';
import { nameOf } from './names.js';
import { buildOpened, liftOwnedPopups, opensPopup } from './popups.js';
import { LEAVES, possibleRoles, roleOf } from './roles.js';
import { madeUp, origins, Scan } from './scan.js';
import { isDisabled, listStates, statesOf } from './states.js';

/** Where one of these has no children, looking inside it adds nothing. */
const CHILDLESS = new Set<Role>(['button', 'textbox', 'generic']);

/** A group box, one that can be checked, and an expander. */
const TITLED = new Set<Role>(['group', 'checkbox', 'button']);
/** A Qt label may be the parent of widgets, and its check box may be a group box. */
const MAY_HOLD_WIDGETS = new Set<Role>(['text', 'img', 'checkbox']);

/** These may say that they are enabled inside a container that is not. */
const DRAWN_BY_PARENT = new Set<Role>(['tab', 'cell', 'treeitem', 'listitem']);

export function startScan(request: ReadRequest & { deep?: boolean }, windows: XWindow[], signal: AbortSignal): Scan {
  return new Scan(request, windows, signal, { element: buildElement, children: buildChildren });
}

/** The elements that an object stands for: usually one; none if it is not wanted; for a tab, also its panel. */
export async function buildElements(scan: Scan, node: Accessible, insideHidden: boolean): Promise<LiveElement[]> {
  if (!scan.enter(node)) return [];
  const possible = possibleRoles(await node.role());
  const [usual = 'generic'] = possible;
  const wanted = scan.wants(possible);
  if (!wanted && (node.outline?.childCount === 0 || isLeaf(usual, node))) return [];
  if (!wanted && LEAVES.has(usual) && (await node.childCount()) === 0) return [];
  if (node.peer.toolkit.isNoise && (await node.peer.toolkit.isNoise(node))) return [];

  const visibility = insideHidden ? 'hidden' : await node.peer.toolkit.visibility(node);
  if (visibility === 'hidden' && !scan.hidden) return [];
  const element = await buildElement(scan, node, visibility, { bare: !wanted });
  if (element.role === 'tab' && !node.peer.toolkit.tabsHoldControls && (await node.childCount()) > 0)
    return splitTab(scan, node, element);
  // Of a large tree, most of the memory would be facts that nothing asks for again.
  if (node.outline?.cached && node.outline.childCount === 0) node.forget();
  const isUnknown = element.partial || element.incomplete || element.omitsText;
  return wanted || element.children.length > 0 || isUnknown ? [element] : [];
}

function isLeaf(role: Role, { peer }: Accessible): boolean {
  return LEAVES.has(role) && !(peer.toolkit.labelsHoldWidgets && MAY_HOLD_WIDGETS.has(role));
}

/** One element with what is inside it. A `bare` one only holds others, and is read without name and facets. */
export async function buildElement(
  scan: Scan,
  node: Accessible,
  visibility: Visibility,
  { bare = false, role: givenRole }: { bare?: boolean; role?: Role } = {},
): Promise<LiveElement> {
  const role = givenRole ?? (await roleOf(node));
  const [name, native] = bare ? ['', await node.states()] : await Promise.all([nameOf(node, role), node.states()]);
  const nativeRole = await node.role();
  const states = statesOf(node.peer.toolkit, role, nativeRole, native);
  if (visibility !== 'shown') states.add(visibility);
  if (DRAWN_BY_PARENT.has(role) && (await isInDisabled(node))) states.add('disabled');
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
  const findUnknown = bare ? undefined : node.peer.toolkit.unknownStates?.[role];
  const unknown = findUnknown && (await findUnknown(node, states));
  if (unknown?.length) element.unknownStates = unknown;
  const { whyTextIsUnknown } = node.peer.toolkit;
  const doubt = whyTextIsUnknown && role === 'cell' && native.has('focused') && (await whyTextIsUnknown(node));
  const incomplete = doubt || (node.whyIncomplete && (await node.whyIncomplete()));
  if (incomplete) element.incomplete = incomplete;
  const { paints } = node.peer.toolkit;
  const omitsText = node.whyTextIsOmitted && scan.wants(['text', ...(paints ?? [])]) && (await node.whyTextIsOmitted());
  if (omitsText) Object.assign(element, { omitsText }, paints && { omits: paints });
  if (name && node.peer.toolkit.namesUnshown?.has(nativeRole)) element.nameIsUnshown = true;
  if (name && TITLED.has(role) && scan.facets.includes('text') && (await node.hasTitle?.())) element.hasTitle = true;
  if (role === 'button' && native.has('is default')) element.isDefault = true;
  if (nativeRole === 'internal frame' && (await isChildWindow(node))) element.isChildWindow = true;
  const takesText = isField(role) || role === 'cell' || role === 'treeitem';
  if (takesText && !native.has('multi line')) element.singleLine = true;
  const isPlainField = role === 'textbox' && element.singleLine && !states.has('password');
  if (isPlainField && node.peer.toolkit.masksTextUnannounced && !(await node.textLength()))
    element.mayBePassword = true;
  const input = (node.inputHints && (await node.inputHints())) ?? node.peer.toolkit.inputHints?.(role, native);
  if (input) element.input = input;
  origins.set(element, { node, rebuild: (again, fresh) => rebuildElement(again, fresh, givenRole) });

  if (scan.popups.length > 0 && visibility !== 'hidden') await liftOwnedPopups(scan, node);
  // Under a test runner each promise is tracked, and a large tree makes thousands: none is made for nothing to do.
  const facets = bare ? [] : scan.facets;
  // A label with links takes the focus for them.
  if (nativeRole === 'label' && scan.deep && native.has('focusable'))
    element.children = await buildLinks(scan, node, element);
  const isEmpty = isLeaf(role, node) || (CHILDLESS.has(role) && node.outline?.childCount === 0);
  const inside = isEmpty ? undefined : addChildren(scan, node, element);
  // What is inside may decide whether the element is expanded, which its actions depend on.
  if (inside && (facets.length === 0 || opensPopup(role))) await inside;
  const reading = facets.length > 0 ? addFacets(element, node, facets) : undefined;
  if (reading) await (inside && !opensPopup(role) ? Promise.all([inside, reading]) : reading);
  if (node.peer.toolkit.refine) await node.peer.toolkit.refine(element, node);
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
  if (element.role === 'tab' && !node.peer.toolkit.tabsHoldControls) element.children = [];
  if (element.role === 'tab') await hideBareTab(node, element);
  return element;
}

async function addChildren(scan: Scan, node: Accessible, element: LiveElement): Promise<void> {
  const { role } = element;
  if ((role === 'cell' || role === 'treeitem') && (await isDrawnItem(node))) {
    const editor = scan.deep ? await editorOf(node) : undefined;
    if (editor) element.children = await buildChildren(scan, [editor], false);
    return;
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
  if (nodes.length === 0) return [];
  const build = (child: Accessible) => scan.tolerate(buildElements(scan, child, insideHidden));
  if (scan.search) return scan.search.buildInTurn(nodes, build, (answer) => scan.tolerate(answer));
  const left = nodes.filter(({ outline }) => !outline?.isRuledOut);
  const built = await Promise.all(
    left.map((child) => (child.outline ? scan.gate.pass(() => build(child)) : build(child))),
  );
  return built.flatMap((elements) => elements ?? []);
}

/** GTK puts a page inside its tab. Everywhere else they stand side by side, and a tab's text is its title. */
async function splitTab(scan: Scan, node: Accessible, tab: LiveElement): Promise<LiveElement[]> {
  const panel = await buildPanel(scan, node, tab.children, hasState(tab, 'hidden'));
  tab.children = [];
  await hideBareTab(node, tab);
  return [tab, panel].filter((each) => scan.hidden || !hasState(each, 'hidden'));
}

async function hideBareTab(node: Accessible, tab: LiveElement): Promise<void> {
  if (await node.peer.toolkit.isBarePage?.(node)) tab.states = listStates(new Set([...tab.states, 'hidden']));
}

async function buildPanel(
  scan: Scan,
  tab: Accessible,
  children: LiveElement[],
  insideHidden: boolean,
): Promise<LiveElement> {
  const hidden = insideHidden || !(await tab.states()).has('selected');
  const panel = madeUp(`${tab.key}/panel`, 'tabpanel', await nameOf(tab, 'tab'), hidden ? ['hidden'] : [], children);
  if (scan.facets.includes('bounds')) panel.bounds = await (await tab.children())[0]?.bounds();
  const rebuild = async (again: Scan, fresh: Accessible | undefined) =>
    fresh &&
    buildPanel(again, fresh, again.deep ? await buildChildren(again, await fresh.children(), false) : [], insideHidden);
  origins.set(panel, { node: tab, rebuild });
  return panel;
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

/** A row passes on the state of its table. */
async function isInDisabled({ parent }: Accessible): Promise<boolean> {
  if (!parent) return false;
  return isDisabled(await parent.states()) || ((await parent.role()) === 'table row' && isInDisabled(parent));
}
