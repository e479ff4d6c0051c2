import type { ComponentChild } from 'preact';
import { useRef, useState } from 'preact/hooks';

/** In percent. */
const [LEAST, MOST, KEY_STEP] = [10, 90, 2];

interface Props {
  /** Names the divider. */
  label: string;
  /** Whether one pane lies above the other. */
  stacked?: boolean;
  /** The first pane's share at the start, in percent. */
  share: number;
  children: [ComponentChild, ComponentChild];
}

/** Two panes, with a divider that the pointer or the arrow keys move. */
export function Split({ label, stacked, share: initial, children: [first, second] }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const [share, setShare] = useState(initial);
  const moveTo = (goal: number): void => setShare(Math.max(LEAST, Math.min(MOST, goal)));

  const onKeyDown = (event: KeyboardEvent): void => {
    const [back, forth] = stacked ? ['ArrowUp', 'ArrowDown'] : ['ArrowLeft', 'ArrowRight'];
    const direction = { [back]: -1, [forth]: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    moveTo(share + direction * KEY_STEP);
  };
  const onPointerMove = (event: PointerEvent & { currentTarget: HTMLElement }): void => {
    const box = ref.current?.getBoundingClientRect();
    if (!box || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
    moveTo(100 * (stacked ? (event.clientY - box.top) / box.height : (event.clientX - box.left) / box.width));
  };

  return (
    <div ref={ref} class={stacked ? 'split stacked' : 'split beside'} style={{ '--share': `${share}%` }}>
      <div class="pane">{first}</div>
      <hr
        tabIndex={0}
        aria-label={label}
        aria-orientation={stacked ? 'horizontal' : 'vertical'}
        aria-valuenow={Math.round(share)}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={onPointerMove}
      />
      <div class="pane">{second}</div>
    </div>
  );
}
