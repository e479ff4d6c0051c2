import type { Rect } from '@paneproof/model';
import { Accessible } from '../../atspi/accessible.js';
import { type Interface, type NativeRole, RELATION, type StateSet } from '../../atspi/protocol.js';
import { EMBEDDED_OBJECT } from '../../tree/text.js';
import { ownRole, pageOf } from '../web/ancestry.js';
import { type Embedded, HypertextAccessible } from '../web/hypertext.js';
import { expandedText } from '../web/text.js';
import { openListOf } from './popups.js';

/** WebKit gives these no name but one from ARIA. */
const NAMED_BY_TEXT = new Set<NativeRole>(['table cell', 'column header', 'row header']);
/** These have no text of their own, and yet may hold some, which WebKit then passes on nowhere. */
const LOSE_TEXT = new Set<NativeRole>([
  'alert',
  'article',
  'block quote',
  'description list',
  'dialog',
  'document web',
  'form',
  'landmark',
  'list',
  'list box',
  'log',
  'menu',
  'menu bar',
  'notification',
  'page tab list',
  'panel',
  'scroll pane',
  'section',
  'status bar',
  'table',
  'table row',
  'tool bar',
  'tree',
  'tree item',
  'tree table',
]);
/** HTML lets these hold no text. */
const TEXTLESS_TAGS = new Set(['iframe', 'select', 'tr']);
const INLINE_ROLES = new Set(['code', 'emphasis', 'strong', 'time']);
const SPIN_ARROWS = 2;

/** An object of a page, or one of the two boxes around it. */
export class WebKitAccessible extends HypertextAccessible {
  override async role(): Promise<NativeRole> {
    const role = await ownRole(this);
    if (role === 'entry' && (await this.#hasSpinArrows())) return 'spin button';
    if (role === 'section' && INLINE_ROLES.has((await this.attributes())['computed-role'] ?? '')) return 'static';
    return (await this.#isAroundPage()) ? 'filler' : super.role();
  }

  override async states(): Promise<StateSet> {
    if (!(await this.#isAroundPage())) return super.states();
    const around = await this.parent?.states();
    const [visible, showing, enabled] = (['visible', 'showing', 'enabled'] as const).map((state) => around?.has(state));
    return (await super.states()).with({ visible, showing, enabled, focusable: false });
  }

  /** What WebKit gives is a number of its own. The page's `id` is among the attributes. */
  override async id(): Promise<undefined> {
    return undefined;
  }

  /** A page gives the size of all its content, and moves when it scrolls. */
  override async extents(): Promise<Rect | undefined> {
    const isPage = (await ownRole(this)) === 'document web';
    const isInFrame = this.parent !== undefined && (await pageOf(this.parent)) !== undefined;
    return this.parent && (isPage || (isInFrame && (await this.#isAroundPage())))
      ? this.parent.extents()
      : super.extents();
  }

  override async askAll(on: Interface, member: string, signature?: string, ...body: unknown[]) {
    const answer = await super.askAll(on, member, signature, ...body);
    // Every object has one action, which clicks it.
    return member === 'GetName' && answer?.[0] === '' ? ['doDefault'] : answer;
  }

  override async whyIncomplete(): Promise<string | undefined> {
    const isPage = (await ownRole(this)) === 'document web';
    if ((!isPage && !(await this.#isAroundPage())) || (await this.children()).length > 0) return super.whyIncomplete();
    const address = isPage ? await this.ask<string>('Document', 'GetAttributeValue', 's', 'URI') : undefined;
    return !address || (await this.states()).has('busy') ? 'its page has not loaded' : undefined;
  }

  override async whyTextIsOmitted(): Promise<string | undefined> {
    if (!LOSE_TEXT.has(await ownRole(this)) || (await this.implements('Text'))) return undefined;
    const isTextless = TEXTLESS_TAGS.has((await this.attributes()).tag ?? '') || (await this.#isAroundPage());
    if (isTextless || (await this.parent?.role()) === 'combo box') return undefined;
    return 'WebKit leaves some text out of its tree. Start the locator with the element that would hold the text, or use getByOcrText()';
  }

  protected override objects(): Promise<Accessible[]> {
    return this.once('objects', async () => {
      const [children, role] = await Promise.all([super.objects(), ownRole(this)]);
      const list = role === 'combo box' && (await this.attributes()).tag === 'select' && (await openListOf(this));
      if (list) return [list];
      const mayHaveParts = role === 'entry' || role === 'list item' || role === 'scroll pane';
      if (!mayHaveParts) return children;
      // A list item's bullet has the role of a field.
      const isPart = async (child: Accessible): Promise<boolean> =>
        ['text', 'unknown', 'scroll bar'].includes(await ownRole(child)) && !(await child.attributes()).tag;
      const parts = await Promise.all(children.map(isPart));
      return children.filter((_, at) => !parts[at]);
    });
  }

  protected override async embedded(): Promise<Embedded[]> {
    const [children, text] = await Promise.all([this.objects(), this.givenText()]);
    return Promise.all(
      children.map(async (child) => ({
        child,
        marks: text && child instanceof WebKitAccessible ? await child.#marks() : [],
      })),
    );
  }

  protected override async correctedName(given: string): Promise<string> {
    const role = await ownRole(this);
    if (!given) return NAMED_BY_TEXT.has(role) ? this.#nameFromContent() : given;
    // A field inside its <label> is named by the label's text and by its own value.
    const label = this.parent;
    if (!label || (await ownRole(label)) !== 'label') return given;
    const labels = await this.related(RELATION.labelledBy);
    const text = (await expandedText(label)).replace(/\s+/g, ' ').trim();
    const isFromLabel = labels.length === 1 && text.split(' ').every((word) => given.includes(word));
    return text && isFromLabel ? text : given;
  }

  /** An object's text holds that of all inside it, but for links and controls. */
  #marks(): Promise<string[]> {
    return this.once('marks', async () => {
      if (await this.implements('Hyperlink')) return [EMBEDDED_OBJECT];
      if (!(await this.implements('Text'))) {
        const inside = (await this.objects()).map((child) => (child instanceof WebKitAccessible ? child.#marks() : []));
        return (await Promise.all(inside)).flat();
      }
      const [text, { tag }] = await Promise.all([this.givenText(), this.attributes()]);
      const withoutBullet = tag === 'li' && text.startsWith(EMBEDDED_OBJECT) ? text.slice(1) : text;
      return withoutBullet.split(/(\ufffc)|\n/).flatMap((part) => part?.trim() || []);
    });
  }

  async #nameFromContent(): Promise<string> {
    const nameOf = async (node: Accessible): Promise<string> =>
      (await node.name()) || (await Promise.all((await node.children()).map(nameOf))).join(' ');
    return (await Promise.all((await this.children()).map(nameOf))).join(' ').replace(/\s+/g, ' ').trim();
  }

  /** The plug and its scroll pane, which have no states to speak of. */
  async #isAroundPage(): Promise<boolean> {
    const role = await ownRole(this);
    return (role === 'filler' || role === 'scroll pane') && !(await this.attributes()).tag;
  }

  #hasSpinArrows(): Promise<boolean> {
    return this.once('has spin arrows', async () => {
      const roles = await Promise.all((await Accessible.prototype.children.call(this)).map(ownRole));
      return roles.filter((role) => role === 'unknown').length === SPIN_ARROWS;
    });
  }
}
