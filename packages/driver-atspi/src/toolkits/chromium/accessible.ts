import type { Rect } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { RELATION, type StateSet } from '../../atspi/protocol.js';
import { WebAccessible } from '../web/accessible.js';
import { ownRole, pageOf, realParent } from '../web/ancestry.js';
import { insidesOfDate } from '../web/dates.js';
import { textOfLabelAround } from './labels.js';
import { contentsOf } from './pages.js';

/** An object of a page, or one of Chromium's own views. */
export class ChromiumAccessible extends WebAccessible {
  override async states(): Promise<StateSet> {
    const states = await super.states();
    // Without its page, a window must count as one without a tree, and not as an empty one.
    const lacksPage = !this.parent && (await ownRole(this)) === 'frame' && !contentsOf(this);
    return lacksPage ? states.with({ visible: false }) : states;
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

  /** A page counts in physical pixels, and the views around it in logical ones. */
  override async bounds(): Promise<Rect | undefined> {
    return this.frame.scale !== 1 && (await pageOf(this)) ? this.extents() : super.bounds();
  }

  protected override async correctedName(given: string): Promise<string> {
    // The button in a date field has the field's name after its own.
    const field = this.parent && (await insidesOfDate(this.parent)) && (await this.parent.name());
    if (field && given.endsWith(field)) return given.slice(0, -field.length);
    return (await textOfLabelAround(this, given)) ?? given;
  }

  protected override async isLabelWithText(): Promise<boolean> {
    return (await pageOf(this)) !== undefined;
  }

  async #childAround(node: Accessible): Promise<Accessible | undefined> {
    const parent = await realParent(node);
    return parent?.path === this.path ? node : parent && this.#childAround(parent);
  }
}
