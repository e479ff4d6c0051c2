import type { Element } from '@paneproof/model';
import type { Severity } from '../finding.js';
import type { ElementTest, Remedy } from '../toolkits/toolkit.js';
import type { AuditTree } from '../tree.js';
import type { Criterion } from './wcag.js';

/** What reports say of a rule. */
export interface Rule {
  id: string;
  severity: Severity;
  wcag: Criterion;
  /** What must hold, as one sentence. */
  summary: string;
  fix: string;
  /** Adds the toolkit's own call to the fix. */
  remedy?: Remedy;
}

/** What is wrong with an element. A person must decide on one that is wrapped by `review`. */
export type Problem = string | { review: string };

export const review = (message: string): Problem => ({ review: message });

/** A rule that needs nothing but the tree. */
export interface TreeRule extends Rule {
  /** Whether it also looks into the menu bar's closed menus. Nothing else that is hidden is ever checked. */
  closedMenus?: true;
  applies: ElementTest;
  /** Nothing if the element passes. */
  check(element: Element, tree: AuditTree): Problem | undefined;
}

/** A problem that a rule has found. */
export interface Hit {
  rule: Rule;
  element: Element;
  problem: Problem;
}
