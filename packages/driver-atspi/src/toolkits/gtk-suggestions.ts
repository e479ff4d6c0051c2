import type { InputHints, Role } from '@paneproof/model';
import type { StateSet } from '../atspi/protocol.js';

/** COMPLETION_TIMEOUT in gtkentrycompletion.c, and a little for the timer to be late. */
const SUGGESTS_AFTER = 105;

/** Any entry of GTK 3 or 4 may have a completion, and none says so. */
export function suggestionHints(role: Role, native: StateSet): InputHints | undefined {
  const isEntry = role === 'combobox' || (role === 'textbox' && !native.has('multi line'));
  return isEntry ? { suggestsAfter: SUGGESTS_AFTER, closeSuggestions: 'Escape' } : undefined;
}
