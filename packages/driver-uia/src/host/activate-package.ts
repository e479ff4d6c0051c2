import { messageOf, PaneproofError } from '@paneproof/model';
import { AO_NOERRORUI, CLSCTX_LOCAL_SERVER } from '../bindings/constants.js';
import { createInstance } from '../native/com.js';
import { outValue } from '../native/ffi.js';
import { ComError } from '../native/hresult.js';

/** Starts a packaged app as the Start menu would, or wakes the copy that is running, and gives its process id. */
export function activatePackage(appId: string, commandLine: string): number {
  try {
    // Out of process, the manager outlives this one for as long as the app needs its arguments.
    using manager = createInstance(
      'ApplicationActivationManager',
      'IApplicationActivationManager',
      CLSCTX_LOCAL_SERVER,
    );
    return outValue((pid) => manager.call('ActivateApplication', appId, commandLine || 0, AO_NOERRORUI, pid));
  } catch (error) {
    if (!(error instanceof ComError)) throw error;
    const advice = 'Get-StartApps in PowerShell lists the ids of the apps that are installed for this user.';
    throw new PaneproofError('LAUNCH_FAILED', `Windows did not activate ${appId}: ${messageOf(error)}. ${advice}`);
  }
}
