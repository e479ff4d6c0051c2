import type { TraceElement } from '@paneproof/model';
import { useId } from 'preact/hooks';
import { CopyButton } from '../widgets/buttons.js';
import { counted } from '../widgets/format.js';
import { Scroller } from '../widgets/scroller.js';
import type { Answer } from './query.js';

interface BoxProps {
  selector: string;
  answer: Answer | undefined;
  /** Whether anything but one match is a fault. */
  judges: boolean;
  onInput(selector: string): void;
}

/** A field for a selector, and how many elements it finds. */
export function SelectorBox({ selector, answer, judges, onInput }: BoxProps) {
  const id = useId();
  return (
    <div class="selector-box">
      <label for={id}>Selector</label>
      <input
        id={id}
        type="text"
        value={selector}
        placeholder="Type one, or click the picture"
        spellcheck={false}
        autocomplete="off"
        aria-invalid={answer?.kind === 'invalid'}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
      <output for={id} class={`verdict ${judges ? toneOf(answer) : ''}`}>
        {verdictOf(answer)}
      </output>
      <CopyButton text={selector} what="the selector" />
    </div>
  );
}

interface ExplanationProps {
  answer: Answer;
  onChoose(element: TraceElement): void;
  onHover(element: TraceElement | undefined): void;
}

/** The matches of a selector that has several, what is nearest to one that has none, or its mistake. */
export function Explanation({ answer: { kind, lines }, onChoose, onHover }: ExplanationProps) {
  if (lines.length === 0) return null;
  return (
    <Scroller label="What the selector finds" class="explanation">
      {lines.map((line, index) =>
        typeof line === 'string' ? (
          <span key={index} class={kind === 'invalid' ? 'mistake' : 'dim'}>
            {line}
          </span>
        ) : (
          <button
            key={index}
            type="button"
            onClick={() => onChoose(line.element)}
            onMouseEnter={() => onHover(line.element)}
            onMouseLeave={() => onHover(undefined)}
            onFocus={() => onHover(line.element)}
            onBlur={() => onHover(undefined)}
          >
            {line.selector} {line.remark && <span class="dim">{line.remark}</span>}
          </button>
        ),
      )}
    </Scroller>
  );
}

function verdictOf(answer: Answer | undefined): string {
  if (!answer) return '';
  const matched = counted(answer.matches.length, 'match', 'matches');
  return { matched, missed: 'No match', invalid: 'Invalid', unknowable: 'Cannot be tried here' }[answer.kind];
}

/** An action needs exactly one match. */
function toneOf(answer: Answer | undefined): string {
  if (answer?.kind === 'missed' || answer?.kind === 'invalid') return 'bad';
  return answer?.matches.length === 1 ? 'good' : 'doubtful';
}
