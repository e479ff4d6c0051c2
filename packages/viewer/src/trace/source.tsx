import { useLayoutEffect, useRef } from 'preact/hooks';
import { CopyButton } from '../widgets/buttons.js';
import { Code } from '../widgets/code.js';
import { baseName } from '../widgets/format.js';
import { Empty } from '../widgets/notes.js';
import { Scroller } from '../widgets/scroller.js';
import type { Step, Timeline } from './timeline.js';

/** Lines on each side of the step's own. */
const REACH = 100;

/** The lines of the test around a step. */
export function Source({ timeline, step }: { timeline: Timeline; step: Step }) {
  const { location, status } = step;
  const marked = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    // `scrollIntoView` would move the whole page too.
    const [line, scroller] = [marked.current, marked.current?.closest('.scroller')];
    if (line && scroller) scroller.scrollTop = line.offsetTop + (line.offsetHeight - scroller.clientHeight) / 2;
  }, [step]);
  if (!location) return <Empty>The trace does not say where this came from.</Empty>;

  const known = timeline.sources.get(location.file) ?? new Map<number, string>();
  const numbers = [...known.keys()].filter((number) => Math.abs(number - location.line) <= REACH).sort((a, b) => a - b);
  const place = `${location.file}:${location.line}:${location.column}`;
  return (
    <div class="column source">
      <div class="source-place" title={place}>
        <span class="clipped dim">{`${baseName(location.file)}:${location.line}`}</span>
        <CopyButton text={place} what="the path" />
      </div>
      <Scroller label="Source">
        {!known.has(location.line) && <Empty>The trace does not hold this line.</Empty>}
        <pre>
          {numbers.map((number, index) => {
            const isOwn = number === location.line;
            const classes = ['line', isOwn && `marked ${status}`, index > 0 && !known.has(number - 1) && 'after-gap'];
            return (
              <span
                key={number}
                ref={isOwn ? marked : undefined}
                class={classes.filter(Boolean).join(' ')}
                aria-current={isOwn}
              >
                <span class="dim line-number">{number}</span>
                <Code line={known.get(number) ?? ''} />
                {'\n'}
              </span>
            );
          })}
        </pre>
      </Scroller>
    </div>
  );
}
