import { useLayoutEffect, useState } from 'preact/hooks';
import type { Report, ReportTest } from '../data/report.js';
import { linkTo, noteInAddress } from '../widgets/address.js';
import { ErrorBox } from '../widgets/code.js';
import { counted, firstLine, formatDate, formatDuration } from '../widgets/format.js';
import { StatusIcon, statusWord } from '../widgets/icon.js';
import { Masthead } from '../widgets/masthead.js';
import { Empty } from '../widgets/notes.js';
import { durationOf, type Filter, filterTests, OUTCOMES } from './filter.js';
import { Labels, TraceLink } from './test-parts.js';

/** How many tests are drawn at a time. */
const PAGE = 300;

/** All tests of a run. */
export function Overview({ report, filter: linked }: { report: Report; filter: Filter }) {
  const { title, tests, errors, startTime, duration } = report;
  const [filter, setFilter] = useState(linked);
  const [limit, setLimit] = useState(PAGE);
  useLayoutEffect(() => setFilter(linked), [linked]);
  const change = (part: Partial<Filter>): void => {
    setFilter({ ...filter, ...part });
    noteInAddress(part);
  };

  const files = filterTests(tests, filter);
  const fitting = [...files.values()].flat();
  const drawn = new Set(fitting.slice(0, limit));
  const countOf = (outcome: string): number => tests.filter((test) => !outcome || test.outcome === outcome).length;
  const choices = ['', ...OUTCOMES].filter((outcome) => outcome !== 'interrupted' || countOf(outcome) > 0);

  return (
    <>
      <Masthead
        title={title}
        facts={[counted(tests.length, 'test'), formatDuration(duration), formatDate(startTime)]}
      />
      <main class="sheet">
        <div class="filters">
          <input
            type="search"
            aria-label="Search the tests"
            placeholder="Search titles, files, tags and errors"
            value={filter.search}
            onInput={({ currentTarget }) => change({ search: currentTarget.value })}
          />
          <fieldset class="choice" aria-label="Outcome">
            {choices.map((outcome) => (
              <button
                key={outcome}
                type="button"
                aria-pressed={outcome === filter.outcome}
                onClick={() => change({ outcome })}
              >
                {outcome && countOf(outcome) > 0 && (
                  <span aria-hidden="true" class="ornament">
                    <StatusIcon status={outcome} />
                  </span>
                )}
                {outcome ? statusWord(outcome) : 'All'} <span class="count">{countOf(outcome)}</span>
              </button>
            ))}
          </fieldset>
        </div>
        {errors.length > 0 && (
          <section class="part">
            <h2>{counted(errors.length, 'error')} outside any test</h2>
            {errors.map((error, index) => (
              <ErrorBox key={index} message={error} />
            ))}
          </section>
        )}
        <div role="status">
          {fitting.length === 0 && <Empty>{tests.length > 0 ? 'No test fits.' : 'No test ran.'}</Empty>}
        </div>
        {[...files].map(([file, own]) => {
          const rows = own.filter((test) => drawn.has(test));
          return (
            rows.length > 0 && (
              <section key={file} class="card">
                <h2>{file}</h2>
                <ul class="rows">
                  {rows.map((test) => (
                    <TestRow key={test.id} test={test} filter={filter} />
                  ))}
                </ul>
              </section>
            )
          );
        })}
        {fitting.length > limit && (
          <button type="button" onClick={() => setLimit(limit + PAGE)}>
            Show more ({fitting.length - limit} left)
          </button>
        )}
      </main>
    </>
  );
}

function TestRow({ test, filter }: { test: ReportTest; filter: Filter }) {
  const { id, titles, file, line, outcome, results } = test;
  const failure = results.find(({ errors }) => errors.length > 0);
  const trace = failure?.trace ?? results.findLast((result) => result.trace)?.trace;
  const title = titles.join(' › ');
  return (
    <li>
      <StatusIcon status={outcome} />
      <div class="row-text">
        <a href={linkTo({ ...filter, test: id })}>{title}</a> <Labels test={test} />
        {failure && <div class="clipped row-error">{firstLine(failure.errors[0] ?? '')}</div>}
        <div class="dim">{`${file}:${line}${results.length > 1 ? ` · ${results.length} tries` : ''}`}</div>
      </div>
      {trace && <TraceLink address={trace} of={title} />}
      <span class="dim duration">{outcome !== 'skipped' && formatDuration(durationOf(test))}</span>
    </li>
  );
}
