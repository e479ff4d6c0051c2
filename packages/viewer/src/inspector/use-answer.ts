import { messageOf } from '@paneproof/model';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** A pointer passes over many elements on its way, and an app goes through many trees. */
const REST = 150;

/** Holds only the newest question that has not been asked yet. */
type Queue = { next?: () => Promise<void>; isBusy: boolean };

export interface Answered<T> {
  value?: T;
  problem?: string;
}

/**
 * What the server says about a topic, asked again whenever `version` changes. One question is out at a time, and the
 * last answer stands until the next comes. Without a topic, nothing is asked.
 */
export function useAnswer<T>(topic: string | undefined, version: unknown, question: () => Promise<T>): Answered<T> {
  const [state, setState] = useState<Answered<T> & { topic?: string }>({});
  const queue = useRef<Queue>({ isBusy: false }).current;
  useLayoutEffect(() => {
    queue.next = undefined;
    if (topic === undefined) return;
    queue.next = () =>
      question().then(
        (value) => setState({ topic, value }),
        (error) => setState({ topic, problem: messageOf(error) }),
      );
    if (!queue.isBusy) void work(queue);
  }, [topic, version]);
  return topic === undefined || state.topic === topic ? state : {};
}

async function work(queue: Queue): Promise<void> {
  queue.isBusy = true;
  // The app is left most of its time.
  for (let rest = REST; queue.next; ) {
    await new Promise((resolve) => setTimeout(resolve, rest));
    const [ask, start] = [queue.next, performance.now()];
    queue.next = undefined;
    await ask?.();
    rest = Math.max(REST, 2 * (performance.now() - start));
  }
  queue.isBusy = false;
}
