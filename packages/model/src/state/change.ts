/** One difference between a captured state and the app as it is now. */
export interface StateChange {
  kind: 'changed' | 'added' | 'removed';
  /** A selector, `clipboard`, a file's path or a registry key. */
  target: string;
  /** Such as `value`, `checked` or `content`. Absent where the whole target was added or removed. */
  property?: string;
  before?: StateValue;
  after?: StateValue;
}

export type StateValue = string | number | boolean | null | StateValue[] | { [key: string]: StateValue };
