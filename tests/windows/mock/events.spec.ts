import { testEvents } from '../events.ts';

// Wine raises no WinEvent when the status text changes.
testEvents('an event of UI Automation', 'invoke', ['Submit']);
