import { Accessible } from '../../atspi/accessible.js';
import type { NativeRole, Reference } from '../../atspi/protocol.js';

/** The outermost web page that the object is, or is in. Nothing for the browser's own controls. */
export function pageOf(node: Accessible): Promise<Accessible | undefined> {
  return node.once(pageOf, async () => {
    const [outer, role] = await Promise.all([node.parent && pageOf(node.parent), ownRole(node)]);
    return outer ?? (role === 'document web' ? node : undefined);
  });
}

/** The object's parent by its own word, which a hit test's answer or a table's cell does not come with. */
export async function realParent(node: Accessible): Promise<Accessible | undefined> {
  return (node.parent ?? node).childAt(await node.property<Reference>('Accessible', 'Parent'));
}

/** The role as the engine gives it. */
export function ownRole(node: Accessible): Promise<NativeRole> {
  return Accessible.prototype.role.call(node);
}
