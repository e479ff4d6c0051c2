import type { Accessible } from './accessible.js';
import type { NativeRole } from './protocol.js';

/** None for a container that makes its children on demand. */
export async function childrenWithRole(node: Accessible, role: NativeRole): Promise<Accessible[]> {
  if ((await node.states()).has('manages descendants')) return [];
  const children = await node.children();
  const roles = await Promise.all(children.map((child) => child.role()));
  return children.filter((_, at) => roles[at] === role);
}
