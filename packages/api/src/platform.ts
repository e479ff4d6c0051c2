import { PaneproofError, type Platform } from '@paneproof/model';

/** The driver for this operating system. It is loaded when first needed, so that importing paneproof works anywhere. */
export async function loadPlatform(): Promise<Platform> {
  if (process.platform === 'linux') return (await import('@paneproof/driver-atspi')).platform;
  throw new PaneproofError('NOT_SUPPORTED', `paneproof has no driver for ${process.platform}`);
}
