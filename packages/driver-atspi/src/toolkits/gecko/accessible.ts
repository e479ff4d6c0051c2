import type { InputHints } from '@paneproof/model';
import { Accessible, unlessGone } from '../../atspi/accessible.js';
import { childrenWithRole } from '../../atspi/children.js';
import { type Interface, type NativeRole, ROOT_PATH, type StateSet } from '../../atspi/protocol.js';
import { EMBEDDED_OBJECT } from '../../tree/text.js';
import { gtk3 } from '../gtk3/index.js';
import { ownRole, pageOf } from '../web/ancestry.js';
import { type Embedded, HypertextAccessible } from '../web/hypertext.js';
import { isTable } from '../web/rows.js';
import { isDialog, whyUnloaded } from './pages.js';
import { openListOf } from './popups.js';

/** Gecko puts this after each character that takes two UTF-16 units, so that its offsets stay right. */
const PADDING = /(?<=[\u{10000}-\u{10ffff}])\ufeff/gu;
/** A table's children are looked at up to this many, and past that taken for rows if these are. */
const MOST_GROUPS = 8;

/** An object of a page, or one of the app's own controls, which are a page of sorts too. */
export class GeckoAccessible extends HypertextAccessible {
  override async role(): Promise<NativeRole> {
    const role = await ownRole(this);
    // An object keeps the role that it had when it was first asked, which may be before its attributes were copied.
    if (role === 'push button' && 'pressed' in (await this.attributes())) return 'toggle button';
    if (await isDialog(this)) return 'dialog';
    if (role === 'internal frame' && !(await pageOf(this))) return 'filler';
    // As in GTK, an item of the app's own and the menu that it opens are one object.
    if (role === 'menu' && (await this.attributes()).tag === 'menu') return 'menu';
    return super.role();
  }

  override async states(): Promise<StateSet> {
    const [states, role] = await Promise.all([super.states(), ownRole(this)]);
    // A dialog of the app's own in a frame, as that of alert() is, holds up the page without saying so.
    if (this.parent && (await isDialog(this)) && !(await pageOf(this))) return states.with({ modal: true });
    // The list of a closed <select> says that it shows.
    if (role === 'menu' && (await this.attributes()).tag === 'select')
      return states.with({ visible: false, showing: false });
    return states;
  }

  /** The file and print dialogs are GTK's. */
  override async children(): Promise<Accessible[]> {
    if (this.path !== ROOT_PATH) return super.children();
    const windows = (await Accessible.prototype.children.call(this)).map(async (window) =>
      'window-type' in (await window.attributes())
        ? Accessible.at(this.peer.twin(gtk3), window.path, this, this.signal)
        : window,
    );
    return Promise.all(windows);
  }

  /** Every object that can hold text offers to replace it, and in a page that does nothing. */
  override async implements(name: Interface): Promise<boolean> {
    return name !== 'EditableText' && super.implements(name);
  }

  override async askAll(on: Interface, member: string, signature?: string, ...body: unknown[]) {
    const given = member === 'GetAccessibleAtPoint' ? this.#inPhysicalPixels(body, 0) : body;
    const answer = await super.askAll(on, member, signature, ...given);
    // It is a click, which does not open the item.
    const isClick = member === 'GetName' && answer?.[0] === 'activate' && (await ownRole(this)) === 'tree item';
    return isClick ? ['select'] : answer;
  }

  override command(on: Interface, member: string, signature?: string, ...body: unknown[]): Promise<boolean> {
    return super.command(
      on,
      member,
      signature,
      ...(member === 'ScrollToPoint' ? this.#inPhysicalPixels(body, 1) : body),
    );
  }

  override async inputHints(): Promise<InputHints | undefined> {
    if (this.parent) return super.inputHints();
    const bars = (await childrenWithRole(this, 'tool bar')).map((toolbar) => childrenWithRole(toolbar, 'menu bar'));
    const states = await Promise.all((await Promise.all(bars)).flat().map((bar) => bar.states()));
    return states.some((each) => each.has('visible') && !each.has('showing')) ? { showMenuBar: 'F10' } : undefined;
  }

  override async whyIncomplete(): Promise<string | undefined> {
    return (await whyUnloaded(this)) ?? super.whyIncomplete();
  }

  protected override objects(): Promise<Accessible[]> {
    return this.once('objects', async () => {
      const [children, role] = await Promise.all([super.objects(), ownRole(this)]);
      if (isTable(role)) return this.#withoutRowGroups(children);
      const isSelect = role === 'combo box' && (await this.attributes()).tag === 'select';
      const list = isSelect ? await openListOf(this) : undefined;
      return list ? [list] : children;
    });
  }

  protected override async embedded(): Promise<Embedded[]> {
    return (await this.objects()).map((child) => ({ child, marks: [EMBEDDED_OBJECT] }));
  }

  protected override cleanText(text: string): string {
    return text.replace(PADDING, '');
  }

  protected override async correctedName(given: string): Promise<string> {
    // A <label> is named by its text and by the value of the field in it.
    return (await this.role()) === 'section' && (await ownRole(this)) === 'label' ? '' : given;
  }

  /** Gecko gives places in logical pixels, and takes them in physical ones. `at` is where x and y are among the arguments. */
  #inPhysicalPixels(body: unknown[], at: number): unknown[] {
    return body.map((value, index) =>
      index === at || index === at + 1 ? Math.round(Number(value) * this.frame.scale) : value,
    );
  }

  async #withoutRowGroups(children: Accessible[]): Promise<Accessible[]> {
    const isGroup = async (child: Accessible): Promise<boolean> =>
      ['panel', 'section'].includes((await unlessGone(ownRole(child))) ?? '');
    const some = [...children.slice(0, MOST_GROUPS), ...children.slice(-1)];
    if (!(await Promise.all(some.map(isGroup))).includes(true)) return children;
    const lists = children.map(async (child) => {
      if (!(await isGroup(child))) return [child];
      const inside = await child.children();
      // A box with text of its own is more than a group of rows.
      if (inside.some((each) => !(each instanceof GeckoAccessible))) return [child];
      return this.#withoutRowGroups(inside.map(({ peer, path }) => Accessible.at(peer, path, this, this.signal)));
    });
    return (await Promise.all(lists)).flat();
  }
}
