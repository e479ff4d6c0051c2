import { checkTreeDepth, type Facet } from '@paneproof/model';
import type { Accessible, Details, Outline } from './accessible.js';
import type { Peer } from './peer.js';
import type { Reference } from './protocol.js';

const MATCH_ALL = 1;
const RULE_SIGNATURE = '(aiia{ss}iaiiasib)';
/** No states, attributes, roles or interfaces are asked for, so all objects match. */
const EVERYTHING = [[0, 0], MATCH_ALL, [], MATCH_ALL, [0, 0, 0, 0], MATCH_ALL, [], MATCH_ALL, false];

/** What saves a call an object, where that facet is wanted. */
const DETAILS: Partial<Record<Facet, (keyof Details)[]>> = {
  text: ['text.CharacterCount'],
  values: ['text.CharacterCount'],
  actions: ['action.NActions'],
  properties: ['Description', 'AccessibleId', 'Attributes'],
};

type Entry = [Reference, Details & { Name?: string; ChildCount?: number; Parent?: Reference }];

/** The objects whose children an app has left out before. Each is asked again; they only spare asking for all parents. */
const unlistedBefore = new WeakMap<Peer, Set<string>>();
const MOST_REMEMBERED = 100;

/**
 * The structure and names below an object, in one call. `GetTree` is missing from introspection, but unlike the cache
 * it is always fresh, and unlike `GetMatches` it stops at containers that make their children on demand.
 */
export async function readOutline(root: Accessible, facets: readonly Facet[]): Promise<Outline | undefined> {
  const details = facets.flatMap((facet) => DETAILS[facet] ?? []);
  const known = unlistedBefore.get(root.peer) ?? new Set<string>();
  // Parents are a third of a reply's cost, and are needed only to find out whose children are missing.
  const brief = await readEntries(root, details);
  if (!brief) return undefined;
  const confirmed = await unlistedAmong(
    root,
    brief.filter(([[, path]]) => known.has(path)),
  );
  const listed = brief.reduce(
    (sum, [[, path], { ChildCount = 0 }]) => (confirmed.has(path) ? sum : sum + ChildCount),
    0,
  );
  if (listed === brief.length - 1) return assemble(brief, confirmed);

  const entries = await readEntries(root, [...details, 'Parent']);
  if (!entries) return undefined;
  // `Parent` alone cannot tell: a popover names another than the one it is in.
  const doubtful = entries.filter(
    ([[, path], { ChildCount }], at) => ChildCount && entries[at + 1]?.[1].Parent?.[1] !== path,
  );
  const unlisted = await unlistedAmong(root, doubtful);
  unlistedBefore.set(root.peer, new Set([...[...known].slice(-MOST_REMEMBERED), ...unlisted]));
  return assemble(entries, unlisted);
}

async function readEntries(root: Accessible, details: string[]): Promise<Entry[] | undefined> {
  const { peer } = root;
  if (!peer.hasBulkRead) return undefined;
  const properties = ['Name', 'ChildCount', ...details];
  const entries = await root.ask<Entry[]>('Collection', 'GetTree', `${RULE_SIGNATURE}as`, EVERYTHING, properties);
  if (!entries) {
    // If the object is still there, it is the call that the app does not know.
    await root.role();
    peer.hasBulkRead = false;
    return undefined;
  }
  // An object without text leaves its length out; but so do all, in an app that does not know that property.
  if (entries.some(([, each]) => 'text.CharacterCount' in each))
    for (const [, each] of entries) each['text.CharacterCount'] ??= null;
  return entries;
}

/** The paths of those whose children were left out. */
async function unlistedAmong(root: Accessible, entries: Entry[]): Promise<Set<string>> {
  const states = await Promise.all(entries.map(([reference]) => root.childAt(reference)?.states()));
  return new Set(entries.flatMap(([[, path]], at) => (states[at]?.has('manages descendants') ? [path] : [])));
}

/** Nothing if the counts do not add up, as when an object claims a child that it cannot give. */
function assemble(entries: Entry[], unlisted: Set<string>): Outline | undefined {
  const open: Outline[] = [];
  let root: Outline | undefined;
  for (const [[, path], details] of entries) {
    const { Name: name = '', ChildCount: childCount = 0 } = details;
    const parent = open.at(-1);
    const outline: Outline = { path, name, childCount, children: [], parent, isRuledOut: false, details };
    if (root && !parent) return undefined;
    root ??= outline;
    if (parent?.children.push(outline) === parent?.childCount) open.pop();
    if (childCount > 0 && !unlisted.has(path)) checkTreeDepth(open.push(outline));
  }
  return open.length === 0 ? root : undefined;
}
