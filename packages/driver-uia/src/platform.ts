import { type DriverOptions, invalid, messageOf, PaneproofError, type Platform, unsupported } from '@paneproof/model';
import { sampleApps } from './self-test/apps.js';

const OPEN_TIMEOUT = 30_000;
const ARCHITECTURES = ['x64', 'arm64'];

function checkOptions({ headless, size, scale }: DriverOptions): void {
  if (headless) {
    throw unsupported(
      "{ headless: true } is not available on Windows, where paneproof uses the user's own desktop. Leave it out.",
    );
  }
  if (size || scale) {
    throw invalid('size and scale apply only to a private desktop, which Windows does not have. Leave them out.');
  }
}

/** Modules that call Windows are imported only after this has succeeded, so the package loads on any system. */
async function loadKoffi(): Promise<void> {
  if (!ARCHITECTURES.includes(process.arch)) {
    throw new PaneproofError(
      'MISSING_DEPENDENCY',
      `paneproof needs a 64-bit Node.js, and this one is for ${process.arch}. It can then drive 32-bit apps too.`,
    );
  }
  try {
    await import('koffi');
  } catch (error) {
    const advice = 'Its binary is an optional dependency: run "npm install" on this machine, without --omit=optional.';
    throw new PaneproofError(
      'MISSING_DEPENDENCY',
      `koffi, through which paneproof calls Windows, did not load: ${messageOf(error)}\n${advice}`,
      { cause: error },
    );
  }
}

export const platform: Platform = {
  async open(options, emit) {
    checkOptions(options);
    await loadKoffi();
    const { WindowsDriver } = await import('./driver.js');
    return WindowsDriver.open(emit, AbortSignal.timeout(OPEN_TIMEOUT));
  },

  isShared: () => true,

  sampleApps,

  async diagnose() {
    try {
      await loadKoffi();
    } catch (error) {
      return [{ title: 'Calls into Windows', status: 'failure', detail: messageOf(error) }];
    }
    return (await import('./diagnose.js')).diagnose(AbortSignal.timeout(OPEN_TIMEOUT));
  },

  async installDependencies({ report }) {
    report('Nothing to install: UI Automation is part of Windows.');
  },
};
