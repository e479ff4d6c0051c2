import type { InputHints, Rect } from '@paneproof/model';
import { Accessible, unlessGone } from '../../atspi/accessible.js';
import { type Interface, type NativeRole, RELATION, type StateSet } from '../../atspi/protocol.js';
import { EMBEDDED_OBJECT } from '../../tree/text.js';
import { ownRole, realParent } from './ancestry.js';
import { dateValue, insidesOfDate, segmentsOf } from './dates.js';
import { showsOnlyPart } from './rows.js';
import { expandedText, holdsOnlyText } from './text.js';

const CELLS = new Set<NativeRole>(['table cell', 'row header']);
const CHOSEN = new Set<NativeRole>(['list item', 'tree item', 'page tab', 'table row', 'table cell']);

/** An object of a web engine: what all of them say alike, corrected. */
export abstract class WebAccessible extends Accessible {
  /** Set on a cell that was reached as its table's child, which saves asking for its row. */
  realRow: Accessible | undefined;
  /** Set where the object was reached as another's label. */
  #isLabel = false;

  override async role(): Promise<NativeRole> {
    const role = await super.role();
    // `aria-labelledby` makes a label of anything.
    if (this.#isLabel) return 'label';
    if (await insidesOfDate(this)) return 'entry';
    switch (role) {
      case 'label':
        // A <label> holds its text as a child, and often the control too.
        return (await this.isLabelWithText()) ? 'section' : role;
      case 'menu':
        return (await this.parent?.role()) === 'combo box' ? role : 'popup menu';
      case 'section':
      case 'paragraph':
        return (await this.#isEditor()) ? 'entry' : role;
      case 'static':
        // So are <code> and the like, which may hold a link or a whole editor.
        return (await this.#holdsMoreThanText()) ? 'panel' : role;
      case 'toggle button':
        return (await this.attributes())['xml-roles'] === 'switch' ? 'switch' : role;
      default:
        return role;
    }
  }

  override states(): Promise<StateSet> {
    return this.once('corrected states', async () => {
      const [states, role] = await Promise.all([super.states(), super.role()]);
      const date = await insidesOfDate(this);
      if (date) {
        const parts = await Promise.all(date.parts.map((part) => Accessible.prototype.states.call(part)));
        const [focused, focusable] = [
          parts.some((part) => part.has('focused')),
          parts.some((part) => part.has('focusable')),
        ];
        return states.with({ focused, focusable, editable: !states.has('read only'), 'multi line': false });
      }
      // A field that is read-only is neither enabled nor sensitive, like one that is disabled, but takes the focus.
      if (states.has('read only') && states.has('focusable')) return states.with({ enabled: true });
      if (CELLS.has(role)) {
        const row = await (await this.#row())?.states();
        return row?.has('selected') ? states.with({ selected: true }) : states;
      }
      if (role === 'section' || role === 'paragraph')
        return states.has('editable') ? states.with({ 'multi line': true }) : states;
      // A closed <select> says that its chosen option shows.
      if (role === 'menu item' && this.parent && !(await this.parent.states()).has('visible'))
        return states.with({ visible: false, showing: false });
      return (await showsOnlyPart(this, role)) ? states.with({ 'manages descendants': true }) : states;
    });
  }

  override async children(): Promise<Accessible[]> {
    const date = await insidesOfDate(this);
    return date?.buttons.map(({ peer, path }) => Accessible.at(peer, path, this, this.signal)) ?? super.children();
  }

  override async textLength(): Promise<number | undefined> {
    return (await this.#dateValue())?.length ?? super.textLength();
  }

  override async inputHints(): Promise<InputHints | undefined> {
    const date = await insidesOfDate(this);
    return date && { segments: (await segmentsOf(date.parts)) ?? [] };
  }

  override attributes(): Promise<Record<string, string>> {
    return this.once('attributes', () => super.attributes());
  }

  override async name(): Promise<string> {
    const name = await this.correctedName(await super.name());
    // <em>, <code> and the like have no name.
    return name || (this.#isLabel || (await this.role()) === 'static' ? (await expandedText(this)).trim() : '');
  }

  override async related(...types: number[]): Promise<Accessible[]> {
    // What a tab or a heading is the label for is not its own label.
    // Chromium labels the button in a date field as it does the field.
    if (this.parent && (await insidesOfDate(this.parent))) return [];
    const targets = await super.related(...types.filter((type) => type !== RELATION.labelFor));
    for (const target of targets)
      if (target instanceof WebAccessible) target.#isLabel = types.includes(RELATION.labelledBy);
    return targets;
  }

  override async ask<T>(on: Interface, member: string, signature?: string, ...body: unknown[]): Promise<T | undefined> {
    const date = member === 'GetText' ? await this.#dateValue() : undefined;
    if (date !== undefined) return date as T;
    const answer = await super.ask<T>(on, member, signature, ...body);
    if (typeof answer !== 'string') return answer;
    if (member === 'GetName') return (await this.#actionName(answer)) as T;
    if (member === 'GetKeyBinding') return ((await this.attributes()).keyshortcuts?.split(' ')[0] ?? answer) as T;
    if (member !== 'GetText' || !answer.includes(EMBEDDED_OBJECT)) return answer;
    return body[0] === 0 && body[1] === (await this.textLength()) ? ((await this.wholeText(answer)) as T) : answer;
  }

  /** The object's text, with an `EMBEDDED_OBJECT` for each child that is no run of it. */
  async ownText(): Promise<string> {
    const length = await this.textLength();
    return length ? ((await super.ask<string>('Text', 'GetText', 'ii', 0, length)) ?? '') : '';
  }

  override async extents(): Promise<Rect | undefined> {
    const [extents, role] = await Promise.all([super.extents(), this.role()]);
    if (!extents || (role !== 'tree item' && role !== 'menu')) return extents;
    const [states, children] = await Promise.all([this.states(), this.children()]);
    if (role === 'menu') {
      // The list of a <select> gives the place of the closed box, and only its options know better.
      const [first, last] = await Promise.all([children[0]?.extents(), children.at(-1)?.extents()]);
      return states.has('showing') && first && last ? { ...first, height: last.y + last.height - first.y } : extents;
    }
    // An open branch reaches over its children, and a click in its middle would land on one of them.
    const last = states.has('expanded') ? children.at(-1) : undefined;
    const inside = (await last?.attributes())?.['xml-roles'] === 'group' ? await last?.extents() : undefined;
    return inside && inside.y > extents.y ? { ...extents, height: inside.y - extents.y } : extents;
  }

  /** With the text of its children, where they are a field's value or running text. */
  protected async wholeText(own: string): Promise<string> {
    if (!own.includes(EMBEDDED_OBJECT)) return own;
    const role = await this.role();
    return role === 'entry' || (role !== 'document web' && (await holdsOnlyText(this))) ? expandedText(this, own) : own;
  }

  /** The name, where the engine's own is stale or holds too much. */
  protected abstract correctedName(given: string): Promise<string>;

  /** Of an object with the role of a label: whether its text is in its children. */
  protected abstract isLabelWithText(): Promise<boolean>;

  #dateValue(): Promise<string | undefined> {
    return this.once(dateValue, async () => {
      const date = await insidesOfDate(this);
      return date && dateValue(date);
    });
  }

  async #row(): Promise<Accessible | undefined> {
    if (this.realRow) return this.realRow;
    return this.parent && (await ownRole(this.parent)) === 'table row' ? this.parent : unlessGone(realParent(this));
  }

  #holdsMoreThanText(): Promise<boolean> {
    return this.once('holds more than text', async () => {
      const children = (await this.childCount()) > 0 ? await this.children() : [];
      return (await Promise.all(children.map((child) => child.role()))).some((role) => role !== 'static');
    });
  }

  /** The root of what `contenteditable` makes editable. */
  async #isEditor(): Promise<boolean> {
    const states = await super.states();
    return states.has('editable') && states.has('focusable');
  }

  /** Every object has a first action, which clicks it. Its name tells whether anything listens. */
  async #actionName(name: string): Promise<string> {
    const role = await this.role();
    if (name === 'check' || name === 'uncheck') return 'toggle';
    if (name === 'select' && role.endsWith('menu item')) return 'click';
    if (name === 'clickAncestor' && CHOSEN.has(role)) return 'select';
    if (name !== 'doDefault') return name;
    const states = await this.states();
    if (states.has('selectable') && CHOSEN.has(role)) return 'select';
    return /button|item|box$|link/.test(role) && role !== 'list box' ? 'click' : '';
  }
}
