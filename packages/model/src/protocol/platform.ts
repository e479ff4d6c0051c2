import type { Size } from '../geometry.js';
import type { Driver } from './desktop.js';
import type { EventSink } from './events.js';

/** Variables that hold paneproof's own credentials. No app or service of a desktop inherits them. */
export const CREDENTIAL_VARIABLES = ['TYPESAFE_API_KEY', 'PANEPROOF_TOKEN'];

/** What a driver is opened with. The caller has checked it. */
export interface DriverOptions {
  headless?: boolean;
  size?: Size;
  scale?: number;
}

/** One line of `paneproof doctor`. */
export interface Check {
  title: string;
  /** A `warning` limits what works; a `failure` stops tests from running. */
  status: 'ok' | 'warning' | 'failure';
  /** What was found, and for a warning or failure how to fix it. */
  detail: string;
}

/** What a driver package exports, as `platform`. */
export interface Platform {
  open(options: DriverOptions, emit: EventSink): Promise<Driver>;
  /** Whether a desktop opened with these options is one that other processes share. */
  isShared(options: DriverOptions): boolean;
  /** For `doctor --self-test`. */
  sampleApps?(): SampleApps;
  /** Looks at this machine without changing it. */
  diagnose(): Promise<Check[]>;
  /** Installs the system packages that are missing, the `extra` ones too, and says so through `report`. */
  installDependencies(options: {
    extra: readonly string[];
    dryRun: boolean;
    report(line: string): void;
  }): Promise<void>;
}

/** How to start the small apps that come with the Windows driver. One that this machine cannot run is missing. */
export interface SampleApps {
  Win32: { command: string; args: string[] };
  WinForms?: SampleApps['Win32'];
  WPF?: SampleApps['Win32'];
}
