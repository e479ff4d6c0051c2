import type { InputHints } from '@paneproof/model';
import { type Accessible, unlessGone } from '../../atspi/accessible.js';
import { type Interface, RELATION } from '../../atspi/protocol.js';
import type { Toolkit } from '../../atspi/toolkit.js';
import { Gtk3Accessible, gtk3 } from '../gtk3/index.js';
import { withBoxesFilled } from './boxes.js';
import { standsBeside } from './labels.js';

/** No text fits into fewer pixels. */
const SMALLEST_TEXT = 8;
const SHOW_THEIR_NAME = new Set(['push button', 'toggle button', 'check box', 'radio button']);

class WxAccessible extends Gtk3Accessible {
  /** wxWidgets ties a label to whichever control is made next, and many apps make the control first. */
  override async related(...types: number[]): Promise<Accessible[]> {
    const all = await super.related(...types);
    if (!types.includes(RELATION.labelledBy)) return all;
    // A button or a box that shows its own text needs no label.
    if (SHOW_THEIR_NAME.has(await this.role()) && (await this.name())) return [];
    const fits = await Promise.all(all.map((label) => unlessGone(standsBeside(label, this))));
    return all.filter((_, at) => fits[at]);
  }

  override children(): Promise<Accessible[]> {
    return this.once(withBoxesFilled, () => withBoxesFilled(this));
  }

  /** The bulk read would leave a box's controls beside it, and skip the panels that wxWidgets paints. */
  override ask<T>(on: Interface, member: string, signature?: string, ...body: unknown[]): Promise<T | undefined> {
    return member === 'GetTree' ? Promise.resolve(undefined) : super.ask<T>(on, member, signature, ...body);
  }

  /** A control that wxWidgets paints itself is a panel without children. */
  override async whyTextIsOmitted(): Promise<string | undefined> {
    if ((await this.role()) !== 'panel' || (await this.childCount()) > 0) return undefined;
    const { width = 0, height = 0 } = (await this.extents()) ?? {};
    if (Math.min(width, height) < SMALLEST_TEXT) return undefined;
    return 'wxWidgets paints its lists, grids and status bars itself. Start the locator with the element that would hold the text, or use getByOcrText()';
  }
}

/** wxWidgets, which makes its windows of GTK 3's widgets. */
export const wx: Toolkit = {
  ...gtk3,
  Accessible: WxAccessible,
  // It paints its list, tree and grid controls itself.
  omits: ['row', 'cell', 'columnheader', 'listitem', 'treeitem'],
  // Its status bars, and AUI's tool bars and notebooks.
  paints: ['button', 'tab', 'status'],
  inputHints(role, native): InputHints | undefined {
    const hints = gtk3.inputHints?.(role, native);
    // Its validators filter keys, and never see a text that is set.
    return role === 'textbox' ? { ...hints, neededTo: 'setValue' } : hints;
  },
};
