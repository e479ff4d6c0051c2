import type { ErrorCode, Notice, RecordedInput } from '@paneproof/model';

export interface Request {
  operation: string;
  parameters: unknown[];
}

/** A host answers each request before it takes the next. A `changed` can come at any time. */
export type Reply =
  | { value: unknown }
  | { error: { code: ErrorCode | undefined; message: string; retry: 'safe' | 'unsafe' } }
  | { changed: number; notice?: Notice; input?: RecordedInput };
