import { useMemo } from 'preact/hooks';
import type { TracePageData } from '../data/page.js';
import { useAddress } from '../widgets/address.js';
import { startPage } from '../widgets/blocks.js';
import { Empty, Warning } from '../widgets/notes.js';
import { useAsync } from '../widgets/use-async.js';
import { embeddedFiles, servedFiles } from './files.js';
import { Resources } from './resources.js';
import { Timeline } from './timeline.js';
import { TraceList } from './trace-list.js';
import { TraceView } from './trace-view.js';

function TracePage({ served, traces }: TracePageData) {
  const address = useAddress();
  const index = traces.length === 1 ? 0 : Number(address.get('trace') ?? Number.NaN);
  if (!traces[index]) return <TraceList traces={traces} />;
  return <OpenTrace key={index} {...{ index, served, address }} hasOthers={traces.length > 1} />;
}

function OpenTrace(props: { index: number; served: boolean; address: URLSearchParams; hasOthers: boolean }) {
  const { index, served, address, hasOthers } = props;
  const files = useMemo(() => (served ? servedFiles(index) : embeddedFiles(index)), [served, index]);
  const resources = useMemo(() => new Resources(files), [files]);
  const { value: timeline, problem } = useAsync(async () => new Timeline(await files.events()), [files]);
  if (timeline) return <TraceView {...{ timeline, resources, address, hasOthers }} />;
  return (
    <main class="sheet">
      <h1>Trace</h1>
      {problem ? <Warning>{problem}</Warning> : <Empty>Loading…</Empty>}
    </main>
  );
}

void startPage<TracePageData>((data) => <TracePage {...data} />);
