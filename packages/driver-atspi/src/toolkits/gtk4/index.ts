import { standard, type Toolkit } from '../toolkit.js';

/** GTK 4, which speaks AT-SPI itself and not through ATK. */
export const gtk4: Toolkit = {
  ...standard,
  name: 'GTK4',
};
