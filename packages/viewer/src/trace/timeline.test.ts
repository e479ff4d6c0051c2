import { readFileSync } from 'node:fs';
import { parseTrace } from '@paneproof/model';
import { expect, test } from 'vitest';
import { Timeline } from './timeline.js';

const at = (line) => ({ file: 'a.ts', line, column: 1 });
const step = (step) => ({ type: 'step', time: step, step, title: `step ${step}`, location: at(step), app: 1 });
const passed = (step) => ({ type: 'result', time: step, step, status: 'passed' });
const failed = (step) => ({ ...passed(step), status: 'failed', error: { message: `no ${step}` } });
const error = (message, location) => ({ type: 'error', time: 9, message, location });
const end = (status) => ({ type: 'end', time: 9, status });

test.each([
  [
    'the step that threw, not a later one that was caught',
    [failed(1), step(2), failed(2), error('Error: no 1'), end('failed')],
    'step 1',
  ],
  [
    'an error that came from no step',
    [failed(1), error('Error: 1 is not 2\nmore', at(7)), end('failed')],
    'Error: 1 is not 2',
  ],
  ['the step that a timeout cut short', [passed(1), step(2), error('Test timeout'), end('timedOut')], 'step 2'],
  ['the step that the run was killed in', [failed(1), step(2)], 'step 2'],
  ['the first step of a test that passed', [passed(1), step(2), failed(2), end('passed')], 'step 1'],
])('opens on %s', (_, events, title) => {
  expect(new Timeline([step(1), ...events]).openingStep?.title).toBe(title);
});

test('the sample, cut in any line, has every step that began before the cut', () => {
  const text = readFileSync(new URL('../../../../tests/samples/trace-v1/trace.jsonl', import.meta.url), 'utf8');
  const [header, ...lines] = text.trim().split('\n');
  for (const [index, line] of lines.entries()) {
    const whole = lines.slice(0, index);
    const timeline = new Timeline(parseTrace([header, ...whole, line.slice(0, -1)].join('\n'), 'cut'));
    const count = whole.filter((each) => each.startsWith('{"type":"step"')).length;
    expect([timeline.status, timeline.steps.length, Boolean(timeline.openingStep)]).toEqual([
      'unfinished',
      count,
      count > 0,
    ]);
  }
});
