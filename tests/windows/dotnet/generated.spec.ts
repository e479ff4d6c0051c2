import { forms } from '../../fixtures.ts';
import { reporting, testGeneratedWindows } from '../../generated/define.ts';

for (const form of forms)
  testGeneratedWindows(
    form.name,
    reporting((args) => form.launch('--generated', ...args)),
  );
