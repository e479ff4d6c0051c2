import { useLayoutEffect, useState } from 'preact/hooks';
import type { Attempt } from '../app-view/app-view.js';
import { noteInAddress } from '../widgets/address.js';
import { counted, formatDate, formatDuration } from '../widgets/format.js';
import { Icon, StatusBadge } from '../widgets/icon.js';
import { Masthead } from '../widgets/masthead.js';
import { Split } from '../widgets/split.js';
import { useAsync } from '../widgets/use-async.js';
import { comparedBy } from './attached.js';
import { changesOf } from './changes.js';
import { CHANGES_TAB, Details } from './details.js';
import { Filmstrip } from './filmstrip.js';
import type { Resources } from './resources.js';
import { SnapshotView } from './snapshot-view.js';
import { StepList } from './step-list.js';
import type { Side, Step, Timeline, View } from './timeline.js';

const PLATFORMS = new Map([
  ['linux', 'Linux'],
  ['win32', 'Windows'],
]);

interface Props {
  timeline: Timeline;
  resources: Resources;
  address: URLSearchParams;
  /** Whether there is a list of traces to go back to. */
  hasOthers: boolean;
}

export function TraceView({ timeline, resources, address, hasOthers }: Props) {
  const { header, status, duration, steps } = timeline;
  const linked = steps[Number(address.get('step')) - 1] ?? timeline.openingStep;
  const [{ step, view: chosenView }, setPlace] = useState<{ step?: Step; view?: View }>({ step: linked });
  const [attempt, setAttempt] = useState<Attempt>();
  const [tab, setTab] = useState('');
  useLayoutEffect(() => setPlace({ step: linked }), [address, linked]);

  const changes = useAsync(() => changesOf(step, resources), [step, resources]);
  const showsChanges = tab === CHANGES_TAB && !changes.busy;
  const view = chosenView ?? (step && !(tab === CHANGES_TAB && step.after) ? usualView(step) : 'After');
  const goTo = (goal: Step, side?: Side): void => {
    setPlace({ step: goal, view: side });
    // What was typed stays, to be followed through time.
    if (!attempt?.isTyped || !attempt.selector) setAttempt(undefined);
    noteInAddress({ step: goal.index + 1 });
  };

  const lead = (
    <>
      {hasOthers && (
        <a class="back" href="#all">
          <Icon name="left" />
          All traces
        </a>
      )}
      {status && <StatusBadge status={status} />}
    </>
  );
  const facts = [
    counted(steps.filter(({ call }) => call).length, 'step'),
    formatDuration(duration),
    header && (PLATFORMS.get(header.platform) ?? header.platform),
    header && formatDate(header.startTime),
  ];
  return (
    <div class="workbench">
      <Masthead title={header?.title ?? 'Trace'} lead={lead} facts={facts} />
      <main class="column">
        <Filmstrip
          {...{ timeline, resources }}
          snapshot={view === 'Before' ? step?.before : step?.after}
          onSelect={goTo}
        />
        <Split label="Width of the steps" share={23}>
          <StepList steps={steps} selected={step} onSelect={goTo} />
          <Split label="Height of the picture" share={68} stacked>
            <SnapshotView
              {...{ timeline, resources, step, view, attempt }}
              changes={(showsChanges && changes.value) || []}
              onView={(goal) => setPlace({ step, view: goal })}
              onAttempt={(next) => {
                setAttempt(next);
                if (view === 'Comparison') setPlace({ step, view: 'After' });
              }}
            />
            <Details
              {...{ timeline, resources, step, changes, tab }}
              onTab={setTab}
              onReveal={(selector, goal) => {
                setPlace({ step, view: goal });
                setAttempt({ selector, isTyped: false });
              }}
            />
          </Split>
        </Split>
      </main>
    </div>
  );
}

/** An action that went well is best seen as it was about to happen, and all else by its outcome. */
function usualView(step: Step): View {
  const { status, call, result, before, after } = step;
  if (comparedBy(step).length > 0) return 'Comparison';
  if (!before || !after) return before ? 'Before' : 'After';
  return status === 'passed' && call?.kind === 'action' && result?.target ? 'Before' : 'After';
}
