import { gtk3 } from '../gtk3.js';
import type { Toolkit } from '../toolkit.js';

/** LibreOffice's own widgets and documents, in windows of GTK 3. */
export const libreoffice: Toolkit = {
  ...gtk3,
  name: 'VCL',
};
