import type { HeaderEvent, TraceEvent } from '@paneproof/model';
import { redactEvent } from './content.js';
import type { TraceWriter } from './writer.js';

type Untimed<T> = T extends unknown ? Omit<T, 'time'> : never;

/** Adds an event, by default with the present time. */
export type Emit = (event: Untimed<Exclude<TraceEvent, HeaderEvent>>, time?: number) => void;

export interface Timeline {
  /** Milliseconds since the trace started. */
  now(): number;
  emit: Emit;
}

export function startTimeline(writer: TraceWriter): Timeline {
  const start = performance.now();
  const now = (): number => Math.round(performance.now() - start);
  return {
    now,
    emit: ({ type, ...fields }, time = now()) => writer.append(redactEvent({ type, time, ...fields } as TraceEvent)),
  };
}
