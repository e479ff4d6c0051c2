/** A run as the report page shows it. Durations are in milliseconds, and addresses start from the report's folder. */

export type ReportOutcome = 'failed' | 'flaky' | 'interrupted' | 'passed' | 'skipped';

export interface Report {
  title: string;
  /** Milliseconds since 1970. */
  startTime: number;
  duration: number;
  /** Those outside any test. */
  errors: string[];
  tests: ReportTest[];
}

export interface ReportTest {
  id: string;
  /** The titles of its groups, then its own. */
  titles: string[];
  file: string;
  line: number;
  project: string;
  tags: string[];
  annotations: { type: string; description?: string }[];
  outcome: ReportOutcome;
  /** One for each try. */
  results: ReportResult[];
}

export interface ReportResult {
  status: 'passed' | 'failed' | 'timedOut' | 'skipped' | 'interrupted';
  duration: number;
  /** Each with its code frame and stack. */
  errors: string[];
  steps: ReportStep[];
  stdout: string;
  stderr: string;
  attachments: ReportAttachment[];
  /** The address of the trace's page. */
  trace?: string;
}

export interface ReportStep {
  title: string;
  status: 'passed' | 'failed' | 'unfinished';
  duration: number;
  /** `file:line`. */
  place?: string;
  codeFrame?: string;
  steps: ReportStep[];
}

export interface ReportAttachment {
  name: string;
  contentType: string;
  address?: string;
  /** The start of a text. */
  text?: string;
  /** Why it has no address. */
  problem?: string;
}
