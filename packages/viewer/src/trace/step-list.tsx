import { useMemo, useState } from 'preact/hooks';
import { fitsSearch, formatDuration } from '../widgets/format.js';
import { Icon, StatusIcon, statusWord } from '../widgets/icon.js';
import { Empty } from '../widgets/notes.js';
import { type Item, VirtualList } from '../widgets/virtual-list.js';
import type { Step } from './timeline.js';

const ROW_HEIGHT = 38;

interface Props {
  steps: Step[];
  selected: Step | undefined;
  onSelect(step: Step): void;
}

export function StepList({ steps, selected, onSelect }: Props) {
  const [search, setSearch] = useState('');
  const shown = useMemo(
    () => steps.filter(({ title, status }) => fitsSearch(`${title} ${status}`, search)),
    [steps, search],
  );
  return (
    <div class="column">
      <div class="toolbar">
        <h2>Steps</h2>
        <input
          type="search"
          aria-label="Filter the steps"
          placeholder="Filter"
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      </div>
      {shown.length === 0 ? (
        <Empty>{steps.length === 0 ? 'The trace holds no step.' : 'No step fits the filter.'}</Empty>
      ) : (
        <VirtualList
          kind="listbox"
          label="Steps"
          class="steps"
          count={shown.length}
          itemSize={ROW_HEIGHT}
          selected={selected ? shown.indexOf(selected) : -1}
          item={(index) => itemOf(shown[index] as Step)}
          onSelect={(index) => onSelect(shown[index] as Step)}
        />
      )}
    </div>
  );
}

function itemOf({ title, status, time, call, result }: Step): Item {
  const selector = call?.selector && title.endsWith(call.selector) ? call.selector : '';
  const showsStatus = status !== 'passed' || call?.kind === 'assertion';
  return {
    class: status,
    title,
    aria: { 'aria-label': status === 'passed' ? title : `${statusWord(status)} ${title}` },
    content: (
      <>
        {showsStatus ? <StatusIcon status={status} /> : <Icon name={call?.kind === 'read' ? 'read' : 'action'} />}
        <div class="step-title">
          <div class="clipped">{title.slice(0, title.length - selector.length)}</div>
          <span class="dim duration">{result && formatDuration(result.time - time)}</span>
          {selector && (
            <div class="clipped selector">
              <bdi dir="ltr">{selector}</bdi>
            </div>
          )}
        </div>
      </>
    ),
  };
}
