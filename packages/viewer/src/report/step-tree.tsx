import { useState } from 'preact/hooks';
import type { ReportStep } from '../data/report.js';
import { Message } from '../widgets/code.js';
import { formatDuration } from '../widgets/format.js';
import { Icon, StatusIcon } from '../widgets/icon.js';

/** A try's steps. The way to a failed one is open. */
export function StepTree({ steps }: { steps: ReportStep[] }) {
  return (
    <ol class="step-tree">
      {steps.map((step, index) => (
        <StepNode key={index} step={step} />
      ))}
    </ol>
  );
}

function StepNode({ step: { title, status, duration, place, codeFrame, steps } }: { step: ReportStep }) {
  const [isOpen, setOpen] = useState(status !== 'passed' && steps.length > 0);
  const hasMore = steps.length > 0 || codeFrame !== undefined;
  const line = (
    <>
      <span class="twisty">{hasMore && <Icon name={isOpen ? 'down' : 'right'} />}</span>
      <StatusIcon status={status} />
      <span class="row-text">
        {title} <span class="dim">{place}</span>
      </span>
      <span class="dim duration">{status !== 'unfinished' && formatDuration(duration)}</span>
    </>
  );
  return (
    <li>
      {hasMore ? (
        <button type="button" class="step-line" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {line}
        </button>
      ) : (
        <div class="step-line">{line}</div>
      )}
      {isOpen && (steps.length > 0 ? <StepTree steps={steps} /> : <Message text={codeFrame ?? ''} />)}
    </li>
  );
}
