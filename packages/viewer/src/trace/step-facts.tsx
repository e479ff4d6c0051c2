import { describeElement, type ResultEvent } from '@paneproof/model';
import { ErrorBox } from '../widgets/code.js';
import { formatDuration, formatOffset, formatRect, withoutColor } from '../widgets/format.js';
import { Facts, Warning } from '../widgets/notes.js';
import { ChangeTable } from './changes.js';
import type { Step } from './timeline.js';

/** All that the trace says of one step. */
export function StepFacts({ step }: { step: Step }) {
  const { title, status, error, time, call, result } = step;
  const { assertion, target, log = [], changes } = result ?? {};
  const facts = {
    Expected: assertion?.expected && <code class="value expected">{withoutColor(assertion.expected)}</code>,
    Received: assertion && <code class={error ? 'value received' : 'value'}>{withoutColor(assertion.received)}</code>,
    Target: target && describeElement(target) + (target.bounds ? `, ${formatRect(target.bounds)}` : ''),
    Delivery: call?.kind === 'action' && result ? deliveryOf(result) : undefined,
    Call: call && <code>{call.api}</code>,
    Code: result?.error?.code && <code>{result.error.code}</code>,
    Time: `At ${formatOffset(time)}${result ? `, for ${formatDuration(result.time - time)}` : ''}`,
  };
  return (
    <>
      {error ? <ErrorBox message={error} /> : <h3>{title}</h3>}
      {status === 'unfinished' && (
        <Warning>
          This step is unfinished: {error ? 'the test ended first' : 'the run was killed, or the trace ends here'}.
        </Warning>
      )}
      {changes &&
        (changes.length > 0 ? (
          <ChangeTable label="What was found changed" changes={changes} />
        ) : (
          <p>Nothing had changed.</p>
        ))}
      <Facts facts={facts} />
      {log.length > 0 && (
        <>
          <h3>Call log</h3>
          <ol class="call-log" aria-label="Call log">
            {log.map((line, index) => (
              <li key={index}>{withoutColor(line)}</li>
            ))}
          </ol>
        </>
      )}
    </>
  );
}

function deliveryOf({ delivery, point, target, status }: ResultEvent): string | undefined {
  if (delivery === 'semantic') return 'An accessibility action';
  if (delivery) return point ? `Real input, with the pointer at ${point.x}, ${point.y}` : 'Real input';
  return target || status !== 'passed' ? 'Nothing was sent to the app' : undefined;
}
