import { isLayout, isOnScreen, union } from '@paneproof/model';
import { type Frame, LONGEST_SIDE, type Tree } from '../app-view/app-snapshot.js';

const PADDING = 3;

/** A drawing of a tree that came without a picture: each element's outline, with its name where it holds no others. */
export function sketchOf(tree: Tree): Frame | undefined {
  const windows = tree.root.children.filter(isOnScreen).flatMap(({ bounds }) => bounds ?? []);
  if (windows.length === 0) return undefined;
  const bounds = windows.reduce(union);
  const { width, height } = bounds;
  if (Math.min(width, height) < 1 || Math.max(width, height) > LONGEST_SIDE) return undefined;
  const image = Object.assign(document.createElement('canvas'), { width, height });
  const context = image.getContext('2d');
  if (!context) return undefined;
  context.translate(-bounds.x, -bounds.y);
  Object.assign(context, { font: '12px sans-serif', textBaseline: 'middle', strokeStyle: '#8a94a2' });
  for (const element of tree.descendants(tree.root).filter((each) => isOnScreen(each) && !isLayout(each))) {
    if (!element.bounds) continue;
    const { x, y, width, height } = element.bounds;
    context.save();
    context.beginPath();
    context.rect(x + 0.5, y + 0.5, width - 1, height - 1);
    context.fillStyle = '#ffffff';
    if (tree.topLevel(element) === element) context.fill();
    context.stroke();
    context.clip();
    context.fillStyle = '#1b2028';
    if (element.children.length === 0) context.fillText(element.value || element.name, x + PADDING, y + height / 2);
    context.restore();
  }
  return { image, bounds };
}
