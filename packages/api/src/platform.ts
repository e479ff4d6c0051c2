import { type Element, type Platform, type TreeView, unsupported } from '@paneproof/model';

/** The driver for this operating system. It is loaded when first needed, so that importing paneproof works anywhere. */
export async function loadPlatform(): Promise<Platform> {
  if (process.platform === 'linux') return (await import('@paneproof/driver-atspi')).platform;
  if (process.platform === 'win32') return (await import('@paneproof/driver-uia')).platform;
  throw unsupported(`paneproof has no driver for ${process.platform}`);
}

/** A tree that was saved earlier, by Accessibility Insights for Windows or by paneproof. This works on every platform. */
export async function readSavedTree(file: string, options?: { view?: TreeView }): Promise<Element> {
  return (await import('@paneproof/driver-uia')).readSavedTree(file, options);
}

/** The screenshot that Accessibility Insights saved with a tree, as PNG. */
export async function readSavedScreenshot(file: string): Promise<Uint8Array | undefined> {
  return (await import('@paneproof/driver-uia')).readSavedScreenshot(file);
}
