import type { Report } from '../data/report.js';
import { useAddress } from '../widgets/address.js';
import { startPage } from '../widgets/blocks.js';
import { Overview } from './overview.js';
import { TestView } from './test-view.js';

function ReportPage(report: Report) {
  const address = useAddress();
  const filter = { outcome: address.get('outcome') ?? '', search: address.get('search') ?? '' };
  const test = report.tests.find(({ id }) => id === address.get('test'));
  return test ? <TestView key={test.id} {...{ report, test, filter }} /> : <Overview report={report} filter={filter} />;
}

void startPage<Report>((report) => <ReportPage {...report} />);
