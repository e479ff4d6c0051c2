/** What the overview and a test's own page both show. */
import type { ReportTest } from '../data/report.js';
import { Icon } from '../widgets/icon.js';

export function Labels({ test: { project, tags } }: { test: ReportTest }) {
  return (
    <>
      {[project, ...tags].filter(Boolean).map((label) => (
        <span key={label} class="label">
          {label}
        </span>
      ))}
    </>
  );
}

export function TraceLink({ address, of }: { address: string; of: string }) {
  return (
    <a class="button" href={address} aria-label={`View trace: ${of}`}>
      <Icon name="trace" />
      View trace
    </a>
  );
}
