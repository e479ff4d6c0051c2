import type { AppSnapshot } from '../app-view/app-snapshot.js';
import { AppView, type Attempt } from '../app-view/app-view.js';
import type { Mark } from '../app-view/picture.js';
import { Choice } from '../widgets/buttons.js';
import { formatOffset } from '../widgets/format.js';
import { Scroller } from '../widgets/scroller.js';
import { useAsync } from '../widgets/use-async.js';
import { Attached, comparedBy } from './attached.js';
import type { Change } from './changes.js';
import type { Resources } from './resources.js';
import type { Side, Step, Timeline, View } from './timeline.js';

interface Props {
  timeline: Timeline;
  resources: Resources;
  step: Step | undefined;
  view: View;
  /** To be outlined. */
  changes: Change[];
  attempt: Attempt | undefined;
  onView(view: View): void;
  onAttempt(attempt: Attempt | undefined): void;
}

/** The app before or after a step. */
export function SnapshotView({ timeline, resources, step, view, changes, attempt, onView, onAttempt }: Props) {
  const side: Side = view === 'Before' ? view : 'After';
  const compared = comparedBy(step);
  const views: View[] = compared.length > 0 ? ['Before', 'After', 'Comparison'] : ['Before', 'After'];
  const snapshot = side === 'Before' ? step?.before : step?.after;
  // The step comes with its snapshot, so that its marks are never drawn on another's picture.
  const { value: shown, busy } = useAsync(async () => {
    const appSnapshot: AppSnapshot = snapshot
      ? await resources.appSnapshot(snapshot)
      : { problems: step ? [whyNoSnapshot(step, side)] : [] };
    return { appSnapshot, step, side };
  }, [snapshot, step, side, resources]);
  const result = shown?.step?.result;
  // After an action its target may have moved or gone.
  const hasActed = shown?.side === 'After' && result?.delivery !== undefined;
  const marks: Mark[] = [
    { kind: hasActed ? 'former' : 'target', bounds: result?.target?.bounds },
    ...changes
      .filter((change) => !busy && change.side === side)
      .map(({ bounds }) => ({ kind: 'changed' as const, bounds })),
  ];
  const since = side === 'Before' && timeline.sinceOf(step);
  const app = snapshot && timeline.appNames.get(snapshot.app);
  return (
    <div class="column" aria-busy={busy}>
      <AppView
        {...{ marks, attempt, onAttempt }}
        appSnapshot={shown?.appSnapshot}
        label={`${shown?.side}: ${shown?.step?.title}`}
        point={result?.point}
        given={{ selector: shown?.step?.call?.selector ?? '', explains: shown?.step?.status !== 'passed' }}
        caption={
          snapshot &&
          `${app ?? 'The app'} at ${formatOffset(snapshot.time)}${since ? `, last seen just before: ${since.title}` : ''}`
        }
        cover={
          view === 'Comparison' && (
            <Scroller label="Comparison" class="comparison">
              <Attached events={compared} resources={resources} />
            </Scroller>
          )
        }
      >
        <Choice label="View" options={views} value={view} onChange={onView} />
      </AppView>
    </div>
  );
}

function whyNoSnapshot({ status }: Step, side: Side): string {
  if (side === 'After' && status === 'unfinished') return 'The run ended before this step did.';
  return `The trace holds nothing of the app from ${side.toLowerCase()} this step.`;
}
