import type { ExitStatus } from '../exit-status.js';
import type { RecordedInput } from '../user-input.js';

/** What an app has printed so far. */
export interface Output {
  stdout: string;
  stderr: string;
}

/** An event as the platform gave it: only what kind of thing changed, and where. It never holds any text. */
export interface Notice {
  /** `value` is a field's text or number, `state` a name or state, and `structure` anything about children or windows. */
  type: 'focus' | 'value' | 'state' | 'structure';
  /** The key that the element has in a read, where the event tells. */
  key?: string;
}

/** What an app sends only to a subscription. */
export interface Topics {
  /** Something may have changed. Not every change is announced. */
  change: null;
  notice: Notice;
  /** Real pointer and key input that goes to this app. Input for other apps is never sent, and is not kept. */
  input: RecordedInput;
}

export type Topic = keyof Topics;

/** `to` is the id that the engine gave with a launch, an attachment or a subscription. */
export type DriverEvent =
  | { type: 'output'; to: number; stream: keyof Output; text: string }
  /** The app has ended, a launcher's successor included, and its output is complete. */
  | { type: 'exit'; to: number; status: ExitStatus }
  | { type: 'topic'; to: number; data: Topics[Topic] }
  /** The desktop has broken for good. */
  | { type: 'lost'; message: string };

/** Takes all of a driver's events, in order. */
export type EventSink = (event: DriverEvent) => void;

/** Takes each piece of an app's output. */
export type OutputSink = (stream: keyof Output, text: string) => void;
