import { testEvents } from '../events.ts';

testEvents('a WinEvent', 'focus', ['Submit', 'Details']);
