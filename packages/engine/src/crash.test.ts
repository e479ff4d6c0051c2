import { expect, test } from 'vitest';
import { faultOf } from './crash.js';

test.each([
  [{ code: null, signal: 'SIGSEGV' }, 'SIGSEGV'],
  [{ code: 134, signal: null }, 'SIGABRT'],
  [{ code: null, signal: 'SIGTERM' }, undefined],
  [{ code: 1, signal: null }, undefined],
  [{ code: null, signal: null }, undefined],
])('on Linux, %o is %s', (exit, fault) => expect(faultOf(exit, 'linux')).toBe(fault));

test.each([
  [0xc0000005, 'exception 0xC0000005'],
  [0xc0000409 | 0, 'exception 0xC0000409'],
  [0xe0434352, 'exception 0xE0434352'],
  [0x80000003, 'exception 0x80000003'],
  [0xc000013a, undefined],
  [0x80070005, undefined],
  [0xffffffff, undefined],
  [139, undefined],
])('on Windows, status %d is %s', (code, fault) => expect(faultOf({ code, signal: null }, 'win32')).toBe(fault));
