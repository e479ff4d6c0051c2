import type { TraceSummary } from '../data/page.js';
import { linkTo } from '../widgets/address.js';
import { counted, formatDuration } from '../widgets/format.js';
import { Icon, StatusIcon } from '../widgets/icon.js';
import { Masthead } from '../widgets/masthead.js';

const isFine = ({ status }: TraceSummary): boolean => status === 'passed' || status === 'skipped';

/** The choice among several traces, with the failures first. */
export function TraceList({ traces }: { traces: TraceSummary[] }) {
  const sorted = [...traces.entries()].sort(([, a], [, b]) => Number(isFine(a)) - Number(isFine(b)));
  return (
    <>
      <Masthead title={counted(traces.length, 'trace')} />
      <main class="sheet">
        <ul class="card rows">
          {sorted.map(([index, { title, place, status, duration, problem }]) => (
            <li key={index}>
              {status ? <StatusIcon status={status} /> : <Icon name={problem ? 'warning' : 'trace'} />}
              <div class="row-text">
                {problem ?? <a href={linkTo({ trace: index })}>{title}</a>}
                <div class="dim">{place}</div>
              </div>
              {!problem && <span class="dim duration">{formatDuration(duration)}</span>}
            </li>
          ))}
        </ul>
      </main>
    </>
  );
}
