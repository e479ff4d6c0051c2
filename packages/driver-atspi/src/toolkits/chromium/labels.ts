import type { Accessible } from '../../atspi/accessible.js';
import { type NativeRole, RELATION } from '../../atspi/protocol.js';
import { ownRole } from '../web/ancestry.js';
import { expandedText, holdsOnlyText } from '../web/text.js';

const CONTROLS = new Set<NativeRole>(['entry', 'password text', 'spin button', 'check box', 'radio button']);

/** A control keeps its name when the text of the <label> around it changes. Nothing unless that text is all its name. */
export async function textOfLabelAround(control: Accessible, name: string): Promise<string | undefined> {
  const label = control.parent;
  if (!label || (await ownRole(label)) !== 'label' || !CONTROLS.has(await ownRole(control))) return undefined;
  const labels = await control.related(RELATION.labelledBy);
  if (labels.some(({ path }) => path !== label.path) || (name && labels.length === 0)) return undefined;
  const others = (await label.children()).filter(({ path }) => path !== control.path);
  if (!(await Promise.all(others.map(isText))).every(Boolean)) return undefined;
  const text = (await expandedText(label)).replace(/\s+/g, ' ').trim();
  return text && text.replaceAll(' ', '') !== name.replace(/\s/g, '') ? text : undefined;
}

/** A <span> with an id or a style, or a <div>, is an object of its own. */
async function isText(node: Accessible): Promise<boolean> {
  const role = await ownRole(node);
  if (role === 'static') return holdsOnlyText(node);
  if ((role !== 'section' && role !== 'paragraph') || (await node.name())) return false;
  return (await Promise.all((await node.children()).map(isText))).every(Boolean);
}
