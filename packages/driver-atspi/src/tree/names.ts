import { cutText, type Role } from '@paneproof/model';
import { type Accessible, unlessGone } from '../atspi/accessible.js';
import { RELATION } from '../atspi/protocol.js';
import { comboValue } from './combo-box.js';
import { possibleRoles } from './roles.js';

/** They show or arrange things, and no label is for them. */
export const UNLABELLED = new Set<Role>([
  'generic',
  'text',
  'separator',
  'scrollbar',
  'menuitem',
  'listitem',
  'treeitem',
  'cell',
  'row',
]);
/** Where one of these has no name, it is called by the text inside it. */
export const NAMED_BY_CONTENT = new Set<Role>(['listitem', 'treeitem', 'cell', 'row']);

export async function nameOf(node: Accessible, role: Role): Promise<string> {
  let name = node.peer.toolkit.cleanName(await node.name(), role);
  // A combo box without a name of its own gives its current choice.
  if (role === 'combobox' && name === (await comboValue(node))?.trim()) name = '';
  if (name) return cutText(name);
  if (!NAMED_BY_CONTENT.has(role)) return (await labelOf(node, role)) ?? '';
  return [...new Map(await textsInside(node)).values()].join(' ');
}

/** The text of the label that is related to the object. Qt 5 has the relation the wrong way round. */
export async function labelOf(node: Accessible, role: Role): Promise<string | undefined> {
  if (UNLABELLED.has(role)) return undefined;
  for (const label of await node.related(RELATION.labelledBy, RELATION.labelFor)) {
    const native = await unlessGone(label.role());
    const text = native && possibleRoles(native).includes('text') && (await label.name()).trim();
    if (text) return text;
  }
  return undefined;
}

/** What is listed twice has one key: an object under two parents, or a text in a cell whose parts are cells again. */
async function textsInside(node: Accessible): Promise<[key: string, text: string][]> {
  const own = await node.states();
  if (own.has('manages descendants')) return [];
  const texts = (await node.children()).map(async (child): Promise<[string, string][]> => {
    const [native, states] = await Promise.all([child.role(), child.states()]);
    if (!states.has('visible')) return [];
    const mayBeFolded = own.has('showing') && !states.has('showing') && native !== 'table cell';
    if (mayBeFolded && (await node.peer.toolkit.visibility(child)) === 'hidden') return [];
    const isText = native === 'table cell' || possibleRoles(native).includes('text');
    return isText ? [[child.path, (await child.name()).trim()]] : textsInside(child);
  });
  const all = (await Promise.all(texts)).flat().filter(([, text]) => text);
  const roles = await Promise.all([node, ...(await node.children())].map((each) => each.role()));
  return roles.every((role) => role === 'table cell') ? all.map(([, text]) => [`${node.path} ${text}`, text]) : all;
}
