import type { Element } from '@paneproof/model';
import { SEVERITIES } from '../finding.js';
import type { AuditTree } from '../tree.js';
import { controlRules } from './controls.js';
import { geometryRules } from './geometry.js';
import { KEYBOARD_RULES, textContrast } from './live.js';
import { nameQualityRules } from './name-quality.js';
import { nameRules } from './names.js';
import type { Hit, Rule, TreeRule } from './rule.js';
import { shortcutRules, withClosedMenus } from './shortcuts.js';
import { structureRules } from './structure.js';
import { valueRules } from './values.js';

export const TREE_RULES: readonly TreeRule[] = [
  ...nameRules,
  ...nameQualityRules,
  ...controlRules,
  ...valueRules,
  ...structureRules,
  ...geometryRules,
  ...shortcutRules,
];

/** Every rule, the gravest first. */
export const RULES: readonly Rule[] = [...TREE_RULES, textContrast, ...KEYBOARD_RULES].sort(
  (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
);

export function* checkTree(tree: AuditTree, rules: readonly TreeRule[], covered: ReadonlySet<Element>): Iterable<Hit> {
  for (const rule of rules)
    for (const element of rule.closedMenus ? tree.once(withClosedMenus) : tree.shown) {
      const problem = covered.has(element) && rule.applies(element, tree) && rule.check(element, tree);
      if (problem) yield { rule, element, problem };
    }
}
