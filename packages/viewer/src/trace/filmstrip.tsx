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
  moment: MomentEvent | undefined;
  onSelect(step: Step, side: Side): void;
}

/** Every picture that differs from the one before it. */
export function Filmstrip({ timeline: { shots }, resources, moment, onSelect }: Props) {
  if (shots.length === 0) return null;
  const own = shots.findIndex((shot) => shot.moment === moment);
  const alike = shots.findLastIndex((shot) => shot.moment.app === moment?.app && shot.moment.time <= moment.time);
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
        const time = formatOffset(shot.moment.time);
        return {
          title,
          class: shot.side === 'After' ? shot.step.status : '',
          aria: { 'aria-label': `${time}, ${title}` },
          content: (
            <>
              <Thumbnail moment={shot.moment} resources={resources} />
              <span class="dim">{time}</span>
            </>
          ),
        };
      }}
    />
  );
}

function Thumbnail({ moment, resources }: { moment: MomentEvent; resources: Resources }) {
  const holder = useRef<HTMLDivElement>(null);
  const { value } = useAsync(() => resources.frame(moment.image ?? [], { height: DRAWN_HEIGHT }), [moment, resources]);
  useLayoutEffect(() => {
    if (value?.image instanceof Node) holder.current?.replaceChildren(value.image);
  }, [value]);
  return <div ref={holder} class="thumbnail" />;
}
