import path from 'node:path';
import { CREDENTIAL_VARIABLES } from '@paneproof/model';

/** Variables that would lead an app to another desktop, or turn its accessibility off. */
const UNSET = ['WAYLAND_DISPLAY', 'GTK_A11Y', 'SESSION_MANAGER', 'DESKTOP_STARTUP_ID', 'XDG_ACTIVATION_TOKEN'];
/** And those that would make a private desktop look like the user's own. */
const UNSET_IF_PRIVATE = [
  'DBUS_STARTER_ADDRESS',
  'DBUS_STARTER_BUS_TYPE',
  'XDG_CURRENT_DESKTOP',
  'DESKTOP_SESSION',
  'KDE_FULL_SESSION',
  'GNOME_DESKTOP_SESSION_ID',
  'GTK_THEME',
  'GTK_MODULES',
  'GTK_IM_MODULE',
  'QT_IM_MODULE',
  'XMODIFIERS',
  'QT_QPA_PLATFORMTHEME',
  'QT_STYLE_OVERRIDE',
  'GDK_DPI_SCALE',
  'QT_SCREEN_SCALE_FACTORS',
];

/** Makes each toolkit use X11 and expose its tree. */
export const TOOLKIT_ENV = {
  NO_AT_BRIDGE: '0',
  GDK_BACKEND: 'x11',
  QT_QPA_PLATFORM: 'xcb',
  QT_LINUX_ACCESSIBILITY_ALWAYS_ON: '1',
  ACCESSIBILITY_ENABLED: '1',
};

/** Keeps an app's settings and files in `home`. The usual settings store, dconf, would write to the real one. */
export function homeEnv(home: string): Record<string, string> {
  return {
    HOME: home,
    XDG_CONFIG_HOME: path.join(home, '.config'),
    XDG_CACHE_HOME: path.join(home, '.cache'),
    XDG_DATA_HOME: path.join(home, '.local', 'share'),
    XDG_STATE_HOME: path.join(home, '.local', 'state'),
    GSETTINGS_BACKEND: 'keyfile',
    // A portal's dialogs belong to another process, and so not to the app.
    GTK_USE_PORTAL: '0',
  };
}

/** What a launched app or a desktop's service inherits from this process. */
export function inheritedEnv(isPrivate: boolean): NodeJS.ProcessEnv {
  const unset = [...CREDENTIAL_VARIABLES, ...UNSET, ...(isPrivate ? UNSET_IF_PRIVATE : [])];
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !unset.includes(name)));
}
