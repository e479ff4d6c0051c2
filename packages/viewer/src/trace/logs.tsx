/** What the apps printed, and what their windows did. */
import type { ExitEvent, OutputEvent, WindowEvent } from '@paneproof/model';
import type { ComponentChild } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted, formatOffset, formatRect, withoutColor } from '../widgets/format.js';
import { Empty } from '../widgets/notes.js';
import type { Step, Timeline } from './timeline.js';

/** Entries on each side of the step. */
const REACH = 250;

interface Props {
  timeline: Timeline;
  step: Step | undefined;
}

export function OutputLog(props: Props) {
  const { output } = props.timeline;
  if (output.length === 0) return <Empty>The app printed nothing.</Empty>;
  const cells = (event: OutputEvent | ExitEvent): ComponentChild[] =>
    event.type === 'exit'
      ? ['exit', event.signal ? `Ended by ${event.signal}` : `Exited with code ${event.code}`]
      : [event.stream, <pre key="text">{withoutColor(event.text).replace(/\r?\n$/, '')}</pre>];
  return <Log {...props} label="Output" columns={['Stream', 'Text']} events={output} cells={cells} />;
}

export function WindowLog(props: Props) {
  const { windows } = props.timeline;
  if (windows.length === 0) return <Empty>No window opened or changed.</Empty>;
  const cells = ({ change, window }: WindowEvent): ComponentChild[] => [
    change,
    <>
      {window.kind === 'normal' ? 'window' : window.kind} <strong>{window.title}</strong>{' '}
      <span class="dim">{formatRect(window.bounds) + (window.state === 'normal' ? '' : `, ${window.state}`)}</span>
    </>,
  ];
  return <Log {...props} label="Windows" columns={['Change', 'Window']} events={windows} cells={cells} />;
}

interface LogProps<Event> extends Props {
  label: string;
  columns: string[];
  events: Event[];
  cells(event: Event): ComponentChild[];
}

/** Marks what happened during the step, or before the app was next seen, and dims what came later. */
function Log<Event extends { time: number; app: number }>(props: LogProps<Event>) {
  const { timeline, step, label, columns, events, cells } = props;
  const start = step?.time ?? 0;
  const end = Math.max(step?.result?.time ?? timeline.duration, step?.after?.time ?? 0);
  const first = events.findLastIndex(({ time }) => time < start) + 1;
  const from = Math.max(0, first - REACH);
  const shown = events.slice(from, first + REACH);
  const hasSeveralApps = timeline.appNames.size > 1;

  const body = useRef<HTMLTableSectionElement>(null);
  useLayoutEffect(() => {
    const rows = body.current?.children;
    rows?.[Math.min(first - from, rows.length - 1)]?.scrollIntoView({ block: 'nearest' });
  }, [first, from]);

  return (
    <>
      {shown.length < events.length && (
        <p class="aside dim">{`These are the ${shown.length} nearest to the step, of ${counted(events.length, 'entry', 'entries')}.`}</p>
      )}
      <table class="log" aria-label={label}>
        <thead>
          <tr>
            {['Time', ...(hasSeveralApps ? ['App'] : []), ...columns].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody ref={body}>
          {shown.map((event, index) => (
            <tr key={from + index} class={event.time > end ? 'dim' : event.time >= start ? 'during' : ''}>
              <td class="dim">{formatOffset(event.time)}</td>
              {hasSeveralApps && <td>{timeline.appNames.get(event.app)}</td>}
              {cells(event).map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
