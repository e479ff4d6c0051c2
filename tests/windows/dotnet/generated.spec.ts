import { forms } from '../../fixtures.ts';
import { testGeneratedWindows } from '../../generated/define.ts';

for (const form of forms) testGeneratedWindows(form.name, (args) => form.launch('--generated', ...args));
