/** From what the rules found to what the user is told. */
import { type Element, groupBy, hasState, Suggester, shorten, typedTexts } from '@paneproof/model';
import { type Entry, entryOf, splitByBaseline } from './baseline.js';
import type { AuditResult, Finding } from './finding.js';
import type { Inspection } from './inspection.js';
import type { Settings } from './options.js';
import { RULES } from './rules/index.js';
import { type Hit, review } from './rules/rule.js';
import type { AuditTree } from './tree.js';

const LONGEST_NAME = 200;
const UNMASKED_FIELDS = new Set(['rule', 'severity', 'wcag', 'role', 'fix']);

/** A finding, with what reports and the baseline need besides. */
export interface Note {
  finding: Finding;
  element: Element;
  entry: Entry;
}

export interface Outcome {
  result: AuditResult;
  notes: Record<'violations' | 'review' | 'known', Note[]>;
  inspection: Inspection;
  hasBaseline: boolean;
}

export function conclude(inspection: Inspection, settings: Settings, baseline?: readonly Entry[]): Outcome {
  const { tree, covered } = inspection;
  const rules = RULES.filter((rule) => settings.rules.has(rule));
  const byRule = groupBy(
    inspection.hits.flatMap((hit) => applyToolkitExceptions(hit, tree)),
    ({ rule }) => rule,
  );
  const order = new Map(tree.elements.map((element, at) => [element, at]));
  const placeOf = ({ element }: Hit): number => order.get(element) ?? 0;
  const suggester = new Suggester(tree.index);
  const all = rules
    .flatMap((rule) => byRule.get(rule)?.sort((a, b) => placeOf(a) - placeOf(b)) ?? [])
    .map((hit) => noteOf(hit, suggester.suggest(hit.element), tree));

  const ids = rules.map(({ id }) => id);
  const expected = baseline?.filter(({ rule }) => ids.includes(rule)) ?? [];
  const { known, fresh } = splitByBaseline(all, expected);
  const notes = {
    violations: fresh.filter(({ entry }) => !entry.review),
    review: fresh.filter(({ entry }) => entry.review),
    known,
  };
  const findings = (list: Note[]): Finding[] => list.map(({ finding }) => finding);
  const result: AuditResult = {
    app: typedTexts.redact(tree.root.name),
    violations: findings(notes.violations),
    review: findings(notes.review),
    known: findings(known),
    resolved: expected.length - known.length,
    warnings: inspection.warnings,
    rules: ids,
    elements: [...covered].filter((element) => !hasState(element, 'hidden')).length,
  };
  return { result, notes, inspection, hasBaseline: baseline !== undefined };
}

/** Drops what is the toolkit's fault, and leaves to a person what may be. */
function applyToolkitExceptions(hit: Hit, tree: AuditTree): Hit[] {
  const { rule, element, problem } = hit;
  const { exempt, doubt } = tree.toolkit(element);
  if (exempt[rule.id]?.(element, tree)) return [];
  const reason = typeof problem === 'string' && doubt[rule.id]?.(element, tree);
  return [reason ? { ...hit, problem: review(`${problem} ${reason}`) } : hit];
}

function noteOf({ rule, element, problem }: Hit, selector: string, tree: AuditTree): Note {
  const remedy = rule.remedy && tree.toolkit(element).remedies[rule.remedy];
  const finding: Finding = {
    rule: rule.id,
    severity: rule.severity,
    wcag: rule.wcag,
    selector,
    role: element.role,
    name: shorten(element.name, LONGEST_NAME),
    message: typeof problem === 'string' ? problem : problem.review,
    fix: remedy ? `${rule.fix} ${remedy}` : rule.fix,
    ...(element.bounds && { bounds: { ...element.bounds } }),
  };
  const entry = entryOf(finding, element, tree, typeof problem !== 'string');
  return {
    element,
    finding: typedTexts.redactData(finding, UNMASKED_FIELDS),
    entry: typedTexts.redactData(entry, UNMASKED_FIELDS),
  };
}
