import type { Element } from '@paneproof/model';
import type { AuditTree } from '../tree.js';

/** What an author sets to fix a fault. */
export type Remedy = 'name' | 'label' | 'role' | 'focus' | 'order' | 'trap';

export type ElementTest = (element: Element, tree: AuditTree) => boolean;

/** What an audit knows of one toolkit, so that the app is blamed only for what its author can change. */
export interface Toolkit {
  /** Whether the toolkit makes the element, and all inside it, by itself. Only the element's ancestors are known yet. */
  isBuiltIn: ElementTest;
  /** By the rule's id: where the toolkit breaks it whatever the author does. */
  exempt: Readonly<Record<string, ElementTest>>;
  /** By the rule's id: where a fault may be the toolkit's, and why. Such a finding is for review. */
  doubt: Readonly<Record<string, (element: Element, tree: AuditTree) => string | undefined>>;
  /** A sentence that names the toolkit's own call. */
  remedies: Partial<Record<Remedy, string>>;
  /** Whether every widget cuts its children off. Elsewhere only the window surely does. */
  clipsChildren?: true;
  /** Whether an earlier sibling is drawn over a later one. Elsewhere the later one is on top. */
  firstIsOnTop?: boolean;
  /** Whether Control+Tab leaves every text editor, so that no tab need be typed into one. */
  leavesEditorsByControlTab?: true;
  /** The colours, as 0xRRGGBB, that its stock theme gives to selections, suggested buttons and links. */
  accents?: readonly number[];
  /** Whether it is drawn over the rest of its window for a while, as a menu is. */
  floats?: ElementTest;
}

export const standard: Toolkit = {
  isBuiltIn: (element, tree) =>
    element.role === 'titlebar' ||
    element.role === 'scrollbar' ||
    // The field, arrow or icon that a control is made of.
    ((element.role === 'textbox' || element.role === 'button') && tree.container(element)?.role === 'combobox'),
  exempt: {},
  doubt: {},
  remedies: {},
};
