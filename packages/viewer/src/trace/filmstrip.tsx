import type { MomentEvent } from '@paneproof/model';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatOffset } from '../widgets/format.js';
import { useAsync } from '../widgets/use-async.js';
import { VirtualList } from '../widgets/virtual-list.js';
import type { Resources } from './resources.js';
import type { Shot, Side, Step, Timeline } from './timeline.js';

const SHOT_WIDTH = 92;
/** Twice the height on the page, for dense screens. */
const DRAWN_HEIGHT = 92;

interface Props {
  timeline: Timeline;
  resources: Resources;
  /** The one that is shown. */
  snapshot: MomentEvent | undefined;
  onSelect(step: Step, side: Side): void;
}

/** Every picture that differs from the one before it. */
export function Filmstrip({ timeline: { shots }, resources, snapshot, onSelect }: Props) {
  if (shots.length === 0) return null;
  const own = shots.findIndex((shot) => shot.snapshot === snapshot);
  const alike = shots.findLastIndex(
    (shot) => shot.snapshot.app === snapshot?.app && shot.snapshot.time <= snapshot.time,
  );
  return (
    <VirtualList
      kind="listbox"
      label="Filmstrip"
      class="filmstrip"
      horizontal
      count={shots.length}
      itemSize={SHOT_WIDTH}
      selected={own >= 0 ? own : alike}
      onSelect={(index) => {
        const { step, side } = shots[index] as Shot;
        onSelect(step, side);
      }}
      item={(index) => {
        const shot = shots[index] as Shot;
        const title = `${shot.side}: ${shot.step.title}`;
        const time = formatOffset(shot.snapshot.time);
        return {
          title,
          class: shot.side === 'After' ? shot.step.status : '',
          aria: { 'aria-label': `${time}, ${title}` },
          content: (
            <>
              <Thumbnail snapshot={shot.snapshot} resources={resources} />
              <span class="dim">{time}</span>
            </>
          ),
        };
      }}
    />
  );
}

function Thumbnail({ snapshot, resources }: { snapshot: MomentEvent; resources: Resources }) {
  const holder = useRef<HTMLDivElement>(null);
  const { value } = useAsync(
    () => resources.frame(snapshot.image ?? [], { height: DRAWN_HEIGHT }),
    [snapshot, resources],
  );
  useLayoutEffect(() => {
    if (value?.image instanceof Node) holder.current?.replaceChildren(value.image);
  }, [value]);
  return <div ref={holder} class="thumbnail" />;
}
