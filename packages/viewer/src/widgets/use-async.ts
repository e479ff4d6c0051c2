import { messageOf } from '@paneproof/model';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';

export interface Loading<T> {
  /** While `busy`, that of the earlier inputs, so that nothing flickers. */
  value?: T;
  problem?: string;
  busy: boolean;
}

/** Runs the work whenever its inputs change. */
export function useAsync<T>(work: () => Promise<T>, inputs: unknown[]): Loading<T> {
  const run = useMemo(() => work, inputs);
  const [state, setState] = useState<{ run?: unknown; value?: T; problem?: string }>({});
  useLayoutEffect(() => {
    let isCurrent = true;
    run().then(
      (value) => isCurrent && setState({ run, value }),
      (error) => isCurrent && setState({ run, problem: messageOf(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [run]);
  return { value: state.value, problem: state.problem, busy: state.run !== run };
}
