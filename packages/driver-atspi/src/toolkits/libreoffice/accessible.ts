import type { Accessible } from '../../atspi/accessible.js';
import { childrenWithRole } from '../../atspi/children.js';
import type { Interface, NativeRole, StateSet } from '../../atspi/protocol.js';
import { wholeText } from '../../tree/text.js';
import { type Position, positionOf } from './address.js';
import { isEmptied } from './formula-bar.js';
import { PlacedAccessible } from './placed.js';

const CELL_INTERFACES = new Set<Interface>(['Accessible', 'Component', 'Text']);
const HIDDEN_FORMULA_BAR =
  'only the formula bar tells whether the cell with the cursor has been emptied. Show that bar, or move the cursor.';

/** Whether this is the grid of a spreadsheet. */
export function isSheet(node: Accessible): Promise<boolean> {
  return node.once(
    isSheet,
    async () => (await node.parent?.role()) === 'document spreadsheet' && (await node.role()) === 'table',
  );
}

/**
 * A sheet's cell is called by what it shows, as in any other table, and has its address for an id. A thousand of them
 * are in view, so what is the same for all is not asked.
 */
export class OfficeAccessible extends PlacedAccessible {
  override async role(): Promise<NativeRole> {
    return (await this.#isCell()) ? 'table cell' : super.role();
  }

  override async name(): Promise<string> {
    return (await this.#isCell()) ? ((await wholeText(this)) ?? '') : super.name();
  }

  override async textLength(): Promise<number | undefined> {
    return (await this.#isEmptied()) === false ? super.textLength() : 0;
  }

  async whyTextIsUnknown(): Promise<string | undefined> {
    return (await this.#isEmptied()) === undefined ? HIDDEN_FORMULA_BAR : undefined;
  }

  #isEmptied(): Promise<boolean | undefined> {
    return this.once(isEmptied, async () => {
      const hasCursor = (await this.#isCell()) && (await this.states()).has('focused');
      return hasCursor && this.parent && (await super.textLength()) ? isEmptied(this, this.parent) : false;
    });
  }

  override async id(): Promise<string | undefined> {
    return (await this.#isCell()) ? super.name() : super.id();
  }

  override async description(): Promise<string | undefined> {
    return (await this.#isCell()) ? undefined : super.description();
  }

  override async attributes(): Promise<Record<string, string>> {
    return (await this.#isCell()) ? {} : super.attributes();
  }

  override async children(): Promise<Accessible[]> {
    return (await this.#isCell()) ? [] : super.children();
  }

  override async implements(name: Interface): Promise<boolean> {
    return (await this.#isCell()) ? CELL_INTERFACES.has(name) : super.implements(name);
  }

  /** A cell's index overflows from row 131,073. */
  override async positionIn(container: Accessible): Promise<Position | undefined> {
    return (await this.#isCell()) ? positionOf(await super.name()) : super.positionIn(container);
  }

  override states(): Promise<StateSet> {
    return this.once(OfficeAccessible, async () => {
      const states = await super.states();
      const focused = states.has('focused');
      // The cell with the cursor is what a command applies to.
      if (await this.#isCell())
        return states.with({ selected: focused || states.has('selected'), 'read only': !states.has('editable') });
      const isMistaken = focused && (await isSheet(this)) && (await this.#isBeingEdited());
      return isMistaken ? states.with({ focused: false }) : states;
    });
  }

  /** A window's outline lists no cells. */
  #isCell(): Promise<boolean> | false {
    return !this.outline && this.parent ? isSheet(this.parent) : false;
  }

  /** A sheet says that it has the focus also while a cell's editor has. */
  async #isBeingEdited(): Promise<boolean> {
    const panels = this.parent ? await childrenWithRole(this.parent, 'panel') : [];
    const paragraphs = await Promise.all(panels.map((panel) => childrenWithRole(panel, 'paragraph')));
    const states = await Promise.all(paragraphs.flat().map((paragraph) => paragraph.states()));
    return states.some((each) => each.has('focused'));
  }
}
