import type { Role } from '@paneproof/model';

export const EVENT_TYPES = ['focus', 'value', 'structure', 'window'] as const;

/** What an event says beside its time and element. */
export type Happening =
  /** The element has got the keyboard. */
  | { type: 'focus' }
  /** A password field has no `before` and no `after`. */
  | {
      type: 'value';
      property: 'value' | 'name' | 'checked' | 'mixed' | 'pressed' | 'selected' | 'expanded' | 'disabled';
      before?: string | boolean;
      after?: string | boolean;
    }
  /** The element has appeared or gone, with all that is inside it. */
  | { type: 'structure'; change: 'added' | 'removed' }
  | { type: 'window'; change: 'opened' | 'closed' | 'activated' | 'minimized' | 'maximized' | 'restored' };

/** Something that happened in an app, as plain JSON. */
export type AppEvent = Happening & {
  /** Milliseconds since the recording started. */
  time: number;
  role: Role;
  name: string;
  /** A selector that found the element alone at that time. */
  target: string;
};

/** What a recording has gathered since it was last drained. */
export interface RecordedEvents {
  /** Oldest first. */
  events: AppEvent[];
  /** How many older events made room for these. */
  dropped: number;
}
