/** A window's outline has every name, so a hint is tried on that before anything is asked. */
import { foldText, type Role, type Wanted } from '@paneproof/model';
import type { Accessible, Outline } from '../atspi/accessible.js';
import { NAMED_BY_CONTENT, UNLABELLED } from './names.js';
import { possibleRoles } from './roles.js';
import type { Scan } from './scan.js';

/** An object with more children is asked whether it is a table, of which a lookup sees only the part in view. */
const MANY_CHILDREN = 30;

/** Rules out the branches of a window that cannot hold a wanted element, asking for few roles on the way. */
export async function prune(scan: Scan, window: Accessible, wanted: readonly Wanted[]): Promise<void> {
  const root = window.outline;
  if (!root) return;
  const all = await listBelow(scan, window, root);
  const names = all.map(({ name }) => foldText(name));
  const rolesOf = async (outline: Outline): Promise<Role[]> =>
    possibleRoles((await scan.tolerate(nodeOf(window, outline).then((node) => node?.role()))) ?? 'invalid');

  const kept = all.filter(({ children, childCount }) => children.length < childCount);
  for (const { roles, name = '' } of wanted) {
    const fits = (some: Iterable<Role>): boolean => !roles || [...some].some((role) => roles.includes(role));
    const named = all.filter((_, at) => names[at]?.includes(name));
    // An element can also take its name from a label, or from the text inside it.
    const takesLabel = roles?.some((role) => !UNLABELLED.has(role)) ?? true;
    const byLabel = takesLabel && (await Promise.all(named.map(rolesOf))).flat().includes('text');
    const nameless = byLabel || fits(NAMED_BY_CONTENT) ? all.filter((outline) => !outline.name.trim()) : [];
    // A combo box gives its choice for its name.
    const combos = byLabel && fits(['combobox']) ? all.filter(({ childCount }) => childCount) : [];
    const doubtful = [...new Set([...named, ...nameless, ...combos])];
    const found = await Promise.all(doubtful.map(rolesOf));
    for (const [at, outline] of doubtful.entries()) if (fits(found[at] ?? [])) kept.push(outline);
  }

  for (const outline of all) outline.isRuledOut = true;
  for (const outline of kept)
    for (let up: Outline | undefined = outline; up?.isRuledOut; up = up.parent) up.isRuledOut = false;
}

/** All that is inside the window, but not inside a long table. */
async function listBelow(scan: Scan, window: Accessible, root: Outline): Promise<Outline[]> {
  const all = [...root.children];
  for (const outline of all) {
    if (outline.children.length > MANY_CHILDREN) {
      const states = await scan.tolerate(nodeOf(window, outline).then((node) => node?.states()));
      if (states?.has('manages descendants')) outline.children = [];
    }
    for (const child of outline.children) all.push(child);
  }
  return all;
}

/** Objects are made only on the way down to those that are asked something. */
async function nodeOf(window: Accessible, outline: Outline): Promise<Accessible | undefined> {
  if (!outline.parent) return window;
  const parent = await nodeOf(window, outline.parent);
  const index = async (): Promise<Map<Outline | undefined, Accessible>> =>
    new Map((await parent?.children())?.map((child) => [child.outline, child]));
  return (await parent?.once(nodeOf, index))?.get(outline);
}
