/** What a run finds and what comes of it, as plain data that passes between processes. */

import type { Location } from '@paneproof/engine';
import type { TestAttachment } from '@paneproof/trace';

export type TestStatus = 'passed' | 'failed' | 'timedOut' | 'skipped' | 'interrupted';

/** A note on a test, shown in reports. */
export interface Annotation {
  type: string;
  description?: string;
}

/** A file or a piece of content that is kept with a test's result. */
export type Attachment = TestAttachment;

/** The content type of the attachment whose path is a test's trace.jsonl. */
export const TRACE_TYPE = 'application/x-ndjson';

/** Something that was thrown, or that went wrong around a test. */
export interface TestError {
  /** With the error's name: `TypeError: …`. */
  message: string;
  /** The lines of its stack, from the user's own on. */
  frames?: string[];
  location?: Location;
  cause?: TestError;
}

export interface StepRecord {
  title: string;
  /** `test.step`, or for a call on the desktop its kind. */
  category: string;
  location: Location | undefined;
  /** In milliseconds; -1 if the step never ended. */
  duration: number;
  error?: TestError;
  steps: StepRecord[];
}

/** A test or group in its file. The key is unique within the file. */
export interface Place {
  key: number;
  location: Location;
}

/** A test as its file declares it. */
export interface DeclaredTest {
  file: string;
  /** The titles of its groups, then its own. */
  titles: string[];
  location: Location;
  /** Its groups from the outermost on, then itself. */
  path: (Place & { title: string; only: boolean })[];
  tags: string[];
  annotations: Annotation[];
  expectedStatus: TestStatus;
  retries: number | undefined;
  timeout: number | undefined;
  /** Whether it may run apart from the rest of its file. If its groups set no mode, the project decides. */
  parallel: boolean | undefined;
  /** The outermost group whose tests run in order, whatever lies around it. */
  orderedGroup: number | undefined;
  /** The outermost group whose tests depend on each other. */
  serialGroup: number | undefined;
  hasAllHooks: boolean;
  /** The same for tests that have the same worker fixtures. */
  workerKind: string;
}

/** One run of one test. */
export interface TestResult {
  status: TestStatus;
  expectedStatus: TestStatus;
  retry: number;
  /** -1 if no worker ran it. */
  workerIndex: number;
  parallelIndex: number;
  /** Milliseconds since 1970. */
  startTime: number;
  duration: number;
  errors: TestError[];
  annotations: Annotation[];
  attachments: Attachment[];
  steps: StepRecord[];
  stdout: string;
  stderr: string;
  /** Set where a retry would pass without having proved anything. */
  final?: boolean;
}
