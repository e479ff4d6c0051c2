import type { NativeRole } from '../../atspi/protocol.js';
import { bottomOf, type Item, placed, ROUNDING, rightOf } from './item.js';

const WITH_ACCESS_KEY = new Set<NativeRole>([
  'push button',
  'check box',
  'radio button',
  'menu item',
  'check menu item',
  'page tab',
]);
const TAG =
  /<\/?(?:a|b|big|br|code|del|div|em|font|h[1-6]|html|body|i|img|li|ol|p|pre|qt|s|small|span|strong|sub|sup|u|ul)\b[^<>]*>/gi;
const BREAK = /^<\/?(?:br|div|h[1-6]|li|p)\b/i;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };

/** Qt gives an item's text as the app wrote it, with the mark of its access key or the tags of rich text. */
export function shownName(name: string, role: NativeRole): string {
  if (WITH_ACCESS_KEY.has(role)) return name.replace(/&(&|(?=\S))/g, '$1');
  if (role !== 'label' || name.search(TAG) < 0) return name;
  return name
    .replace(TAG, (tag) => (BREAK.test(tag) ? ' ' : ''))
    .replace(/&(\w+);/g, (entity, known: string) => ENTITIES[known] ?? entity);
}

/** Qt withholds the name of a password field. It goes by the label that comes right before it, on its left or above. */
export async function labelBefore(field: Item): Promise<string> {
  const siblings = (await field.parent?.children()) ?? [];
  const before = siblings[siblings.indexOf(field) - 1];
  const [label, own] = before?.role === 'label' ? await placed([before, field]) : [];
  if (!label || !own) return '';
  const isLeft =
    rightOf(label.box) <= own.box.x + ROUNDING && label.box.y < bottomOf(own.box) && bottomOf(label.box) > own.box.y;
  const gapAbove = own.box.y - bottomOf(label.box);
  const isAbove = gapAbove >= -ROUNDING && gapAbove < own.box.height && label.box.x < rightOf(own.box);
  return isLeft || isAbove ? shownName(await label.item.node.name(), 'label') : '';
}
