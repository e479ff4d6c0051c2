import type { Rect, Role } from '@paneproof/model';

export const SEVERITIES = ['critical', 'serious', 'moderate', 'minor'] as const;

/** How much a fault holds its user up, in axe's words. `critical` keeps someone from using the control at all. */
export type Severity = (typeof SEVERITIES)[number];

/** One fault of one element. */
export interface Finding {
  /** The rule's id, such as `name-missing`. */
  rule: string;
  severity: Severity;
  /** The number of the WCAG 2.2 success criterion, such as `4.1.2`. */
  wcag: string;
  /** Finds this element alone, from the app. */
  selector: string;
  role: Role;
  name: string;
  /** What is wrong. */
  message: string;
  /** How to fix it. */
  fix: string;
  /** Where it is on the screen; absent if unknown. */
  bounds?: Rect;
}

/** What an audit found, as plain JSON. Findings are in order of severity, then of rule, then of the tree. */
export interface AuditResult {
  /** The app's name. */
  app: string;
  /** What is certainly wrong, and is not in the baseline. */
  violations: Finding[];
  /** What a check could not decide, for a person to look at. It fails nothing. */
  review: Finding[];
  /** What the baseline already holds. */
  known: Finding[];
  /** How many of the baseline's findings, of the rules that ran, were not found again. */
  resolved: number;
  /** What the keyboard walk changed in the app and could not put back. */
  warnings: string[];
  /** The ids of the rules that ran. */
  rules: string[];
  /** How many elements were checked. */
  elements: number;
}
