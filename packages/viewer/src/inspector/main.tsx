import { startPage } from '../widgets/blocks.js';
import { Empty } from '../widgets/notes.js';
import { InspectorView } from './inspector-view.js';
import { useLive } from './server.js';

function InspectorPage() {
  const { status, ...live } = useLive();
  if (status) return <InspectorView {...live} status={status} />;
  return (
    <main class="sheet">
      <h1>Inspector</h1>
      <Empty>{live.isCutOff ? 'paneproof has stopped.' : 'Loading…'}</Empty>
    </main>
  );
}

void startPage(() => <InspectorPage />);
