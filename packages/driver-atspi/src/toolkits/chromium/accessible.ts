import type { Rect } from '@paneproof/model';
import { Accessible, unlessGone } from '../../atspi/accessible.js';
import { type Interface, type NativeRole, RELATION, type StateSet } from '../../atspi/protocol.js';
import { EMBEDDED_OBJECT } from '../../tree/text.js';
import { ownRole, pageOf, realParent } from './ancestry.js';
import { textOfLabelAround } from './labels.js';
import { contentsOf } from './pages.js';
import { showsOnlyPart } from './rows.js';
import { expandedText, holdsOnlyText } from './text.js';

const CELLS = new Set<NativeRole>(['table cell', 'row header']);
const CHOSEN = new Set<NativeRole>(['list item', 'tree item', 'page tab', 'table row', 'table cell']);

/** An object of a page, or one of Chromium's own views. */
export class ChromiumAccessible extends Accessible {
  /** Set where the object was reached as another's label. */
  #isLabel = false;

  override async role(): Promise<NativeRole> {
    const role = await super.role();
    // `aria-labelledby` makes a label of anything.
    if (this.#isLabel) return 'label';
    switch (role) {
      case 'label':
        // A <label> holds its text as a child, and often the control too.
        return (await pageOf(this)) ? 'section' : role;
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
      // A field that is read-only is neither enabled nor sensitive, like one that is disabled, but takes the focus.
      if (states.has('read only') && states.has('focusable')) return states.with({ enabled: true });
      // Without its page, a window must count as one without a tree, and not as an empty one.
      if (role === 'frame' && !this.parent) return contentsOf(this) ? states : states.with({ visible: false });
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

  override children(): Promise<Accessible[]> {
    if (this.parent) return super.children();
    return this.once('all children', async () => {
      const children = await super.children();
      // While a bar such as the find bar has the focus, a window lists only that. Its page still knows the way up.
      if (children.length !== 1 || !children[0] || (await ownRole(children[0])) !== 'frame') return children;
      const [page] = await this.related(RELATION.embeds);
      const content = page && (await this.#childAround(page));
      return content && content.path !== children[0].path ? [content, ...children] : children;
    });
  }

  override attributes(): Promise<Record<string, string>> {
    return this.once('attributes', () => super.attributes());
  }

  override async name(): Promise<string> {
    const given = await super.name();
    const name = (await textOfLabelAround(this, given)) ?? given;
    // <em>, <code> and the like have no name.
    return name || (this.#isLabel || (await this.role()) === 'static' ? (await expandedText(this)).trim() : '');
  }

  override async related(...types: number[]): Promise<Accessible[]> {
    // What a tab or a heading is the label for is not its own label.
    const targets = await super.related(...types.filter((type) => type !== RELATION.labelFor));
    for (const target of targets)
      if (target instanceof ChromiumAccessible) target.#isLabel = types.includes(RELATION.labelledBy);
    return targets;
  }

  override async ask<T>(on: Interface, member: string, signature?: string, ...body: unknown[]): Promise<T | undefined> {
    const answer = await super.ask<T>(on, member, signature, ...body);
    if (typeof answer !== 'string') return answer;
    if (member === 'GetName') return (await this.#actionName(answer)) as T;
    if (member === 'GetKeyBinding') return ((await this.attributes()).keyshortcuts?.split(' ')[0] ?? answer) as T;
    if (member !== 'GetText' || !answer.includes(EMBEDDED_OBJECT)) return answer;
    if (body[0] !== 0 || body[1] !== (await this.textLength())) return answer;
    const role = await this.role();
    const isExpanded = role === 'entry' || (role !== 'document web' && (await holdsOnlyText(this)));
    return (isExpanded ? await expandedText(this, answer) : answer) as T;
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

  /** A page counts in physical pixels, and the views around it in logical ones. */
  override async bounds(): Promise<Rect | undefined> {
    return this.frame.scale !== 1 && (await pageOf(this)) ? this.extents() : super.bounds();
  }

  /** The path that the app knows the object by. */
  realPath(): Promise<string> {
    return Promise.resolve(this.path);
  }

  async #childAround(node: Accessible): Promise<Accessible | undefined> {
    const parent = await realParent(node);
    return parent?.path === this.path ? node : parent && this.#childAround(parent);
  }

  async #row(): Promise<Accessible | undefined> {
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
