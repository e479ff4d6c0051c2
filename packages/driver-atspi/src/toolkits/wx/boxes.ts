/** The controls in a wxStaticBox are often its siblings, which only lie inside its frame. Here they become its children. */
import { areaOf, intersect, type Rect, sameRect } from '@paneproof/model';
import { Accessible, unlessGone } from '../../atspi/accessible.js';

const listedChildren = (node: Accessible): Promise<Accessible[]> => Accessible.prototype.children.call(node);

export async function withBoxesFilled(node: Accessible): Promise<Accessible[]> {
  const listed = await listedChildren(node);
  if ((await node.role()) !== 'panel') return listed;
  const isBox = await isStaticBox(node);
  let pane = node;
  while (pane.parent && (await isStaticBox(pane))) pane = pane.parent;
  const boxes = await boxesAround(pane);
  if (!isBox) return listed.filter(({ path }) => !boxes.has(path));
  const inside = [...boxes].filter(([, box]) => box === node.path);
  return [...listed, ...inside.flatMap(([path]) => node.childAt([node.peer.name, path]) ?? [])];
}

/** A frame that holds nothing but its title. */
function isStaticBox(node: Accessible): Promise<boolean> {
  return node.once(isStaticBox, async () => {
    if ((await node.role()) !== 'panel' || !(await node.name())) return false;
    const [title, ...others] = await listedChildren(node);
    return others.length === 0 && (await title?.role()) === 'label';
  });
}

/** By the path of each child of the pane, that of the smallest box around it. */
function boxesAround(pane: Accessible): Promise<Map<string, string>> {
  return pane.once(boxesAround, async () => {
    const children = await listedChildren(pane);
    const isBox = await Promise.all(children.map((child) => unlessGone(isStaticBox(child))));
    if (!isBox.includes(true)) return new Map();
    const areas = await Promise.all(children.map((child) => child.extents()));
    const placed = children.map(({ path }, at) => ({ path, area: areas[at], isBox: isBox[at] }));
    const boxes = placed.filter((each) => each.isBox).sort((a, b) => areaOf(a.area) - areaOf(b.area));
    return new Map(
      placed.flatMap(({ path, area }) => {
        const box = boxes.find((each) => liesIn(area, each.area));
        return box ? [[path, box.path]] : [];
      }),
    );
  });
}

function liesIn(inner: Rect | undefined, outer: Rect | undefined): boolean {
  return !!inner && !!outer && !sameRect(inner, outer) && sameRect(inner, intersect(inner, outer));
}
