import { type Action, describeElement, quoted, type Rect, type Role, type State } from '@paneproof/model';
import type { Problem } from '../actions/problems.js';

/** Why an element can or cannot be used now. It is plain JSON; as a string, it is a few lines to read. */
export interface Diagnosis {
  /** Whether a click would go ahead: no problem is `blocking`. */
  usable: boolean;
  problems: Problem[];
  /** Absent if nothing matches. */
  element?: {
    role: Role;
    name: string;
    states: State[];
    actions: Action[];
    /** Its toolkit does not tell, so a click may have to wait although `usable` is true. */
    mayBeDisabled?: true;
    bounds?: Rect;
    shortcut?: string;
    accessKey?: string;
    /** The validation message. */
    errorMessage?: string;
  };
}

const LONGEST_MESSAGE = 200;

function indent(text: string): string {
  return text.replace(/^/gm, '  ');
}

/** The problems and the facts, a line each. */
export function detailsOf({ problems, element }: Omit<Diagnosis, 'usable'>): string[] {
  const lines = problems.flatMap(({ message, advice }) => (advice ? [message, indent(advice)] : [message]));
  if (element) {
    const { actions, shortcut, accessKey, errorMessage } = element;
    if (errorMessage) lines.push(`validation message: ${quoted(errorMessage, LONGEST_MESSAGE)}`);
    lines.push(`actions: ${actions.join(', ') || 'none'}`);
    if (shortcut) lines.push(`shortcut: ${shortcut}`);
    if (accessKey) lines.push(`access key: ${accessKey}`);
  }
  return lines.map(indent);
}

/** Gives it a text for templates and `String()`, which comparisons and JSON do not see. */
export function printable(diagnosis: Diagnosis, selector: string): Diagnosis {
  const { element, usable } = diagnosis;
  const doubt = usable && element?.mayBeDisabled ? ', unless it is disabled, which its toolkit does not tell' : '';
  const verdict = `${element ? describeElement(element) : selector} ${usable ? 'can' : 'cannot'} be used now${doubt}`;
  return Object.defineProperty(diagnosis, 'toString', { value: () => [verdict, ...detailsOf(diagnosis)].join('\n') });
}
