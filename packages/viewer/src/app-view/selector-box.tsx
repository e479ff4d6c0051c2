import type { TraceElement } from '@paneproof/model';
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { CopyButton } from '../widgets/buttons.js';
import { counted } from '../widgets/format.js';
import { Scroller } from '../widgets/scroller.js';
import type { Answer, Candidate } from './query.js';

interface Props {
  selector: string;
  answer: Answer | undefined;
  /** Whether to say more than the number of matches. */
  explains: boolean;
  /** More buttons. */
  children?: ComponentChildren;
  onInput(selector: string): void;
  onChoose(candidate: Candidate): void;
  onHover(element: TraceElement | undefined): void;
}

export function SelectorBox({ selector, answer, explains, children, onInput, onChoose, onHover }: Props) {
  const id = useId();
  const lines = explains ? (answer?.lines ?? []) : [];
  return (
    <div class="selector-box">
      <div class="toolbar">
        <label for={id}>Selector</label>
        <input
          id={id}
          type="text"
          value={selector}
          placeholder="Type one, such as button:Save, or click the picture"
          spellcheck={false}
          autocomplete="off"
          aria-invalid={answer?.kind === 'invalid'}
          onInput={({ currentTarget }) => onInput(currentTarget.value)}
        />
        <output for={id} class={`verdict ${explains ? toneOf(answer) : ''}`}>
          {verdictOf(answer)}
        </output>
        {children}
        <CopyButton text={selector} what="the selector" />
      </div>
      {lines.length > 0 && (
        <Scroller label="What the selector finds" class="explanation">
          {lines.map((line, index) =>
            typeof line === 'string' ? (
              <span key={index} class={answer?.kind === 'invalid' ? 'mistake' : 'dim'}>
                {line}
              </span>
            ) : (
              <button
                key={index}
                type="button"
                onClick={() => onChoose(line)}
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
      )}
    </div>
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
