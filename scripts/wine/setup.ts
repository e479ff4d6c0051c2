/** Sets Wine up from a shell, and prints where everything is. */
import { setUpWine } from './index.js';

const setup = await setUpWine();
if (setup.available) {
  console.log(JSON.stringify(setup.wine, undefined, 2));
} else {
  console.error(setup.reason);
  process.exitCode = 1;
}
