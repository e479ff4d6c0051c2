import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { escapeAddress } from '../dbus/socket.js';
import { SERVICE_FILE } from '../notifications/service-file.js';
import { removeFolder, type Workspace } from '../processes/workspace.js';

const escapeXml = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** It lists only our own services: nothing is started behind a test's back, and nothing waits for one that hangs. */
const sessionBus = (socket: string, services: string): string => `<busconfig>
  <type>session</type>
  <servicedir>${escapeXml(services)}</servicedir>
  <listen>unix:path=${escapeAddress(socket)}</listen>
  <auth>EXTERNAL</auth>
  <policy context="default">
    <allow send_destination="*" eavesdrop="true"/>
    <allow eavesdrop="true"/>
    <allow own="*"/>
  </policy>
  <limit name="max_replies_per_connection">50000</limit>
  <limit name="max_match_rules_per_connection">50000</limit>
</busconfig>
`;

/** One workspace, no key bindings that could take an app's shortcuts, and no animation. */
const OPENBOX = `<openbox_config xmlns="http://openbox.org/3.4/rc">
  <focus><focusNew>yes</focusNew><followMouse>no</followMouse></focus>
  <placement><policy>Smart</policy><center>yes</center></placement>
  <theme><titleLayout>LIMC</titleLayout><animateIconify>no</animateIconify></theme>
  <desktops><number>1</number></desktops>
  <keyboard/>
  <mouse>
    <context name="Client">
      <mousebind button="Left" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
      <mousebind button="Right" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
    </context>
    <context name="Titlebar">
      <mousebind button="Left" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
      <mousebind button="Left" action="Drag"><action name="Move"/></mousebind>
    </context>
    <context name="Close"><mousebind button="Left" action="Click"><action name="Close"/></mousebind></context>
    <context name="Iconify"><mousebind button="Left" action="Click"><action name="Iconify"/></mousebind></context>
    <context name="Maximize"><mousebind button="Left" action="Click"><action name="ToggleMaximize"/></mousebind></context>
  </mouse>
</openbox_config>
`;

/** Nothing moves by itself. */
const GTK_SETTINGS = `[Settings]
gtk-enable-animations=false
gtk-cursor-blink=false
`;

const KEY_THEME = 'paneproof';
/** GTK 4 has no key themes, and warns of the setting. */
const GTK3_SETTINGS = `${GTK_SETTINGS}gtk-key-theme-name=${KEY_THEME}\n`;
/** A steady caret would be in every screenshot. A key theme is the one style sheet that leaves theme and home alone. */
const GTK3_KEY_THEME = '* { caret-color: transparent; -gtk-secondary-caret-color: transparent; }\n';

export const COOKIE_NAME = 'MIT-MAGIC-COOKIE-1';
const FAMILY_WILD = 0xffff;

/** One entry that fits any host and display, since the display's number is not known yet. */
function xauthority(cookie: Buffer): Buffer {
  const short = (value: number): Buffer => Buffer.from([value >> 8, value & 0xff]);
  const fields = [Buffer.alloc(0), Buffer.alloc(0), Buffer.from(COOKIE_NAME), cookie];
  return Buffer.concat([short(FAMILY_WILD), ...fields.flatMap((field) => [short(field.length), field])]);
}

/** Writes what a private desktop's own programs read, and returns where all lies. Apps do not write there. */
export async function writeDaemonFiles(folder: string, cookie: Buffer) {
  const own = path.join(folder, 'sys');
  const paths = {
    own,
    busSocket: path.join(own, 'bus'),
    busConfig: path.join(own, 'session.conf'),
    openbox: path.join(own, 'openbox.xml'),
    xauthority: path.join(own, 'Xauthority'),
  };
  const services = path.join(own, 'services');
  await mkdir(services, { recursive: true, mode: 0o700 });
  await Promise.all([
    writeFile(paths.busConfig, sessionBus(paths.busSocket, services)),
    writeFile(path.join(services, SERVICE_FILE.name), SERVICE_FILE.text),
    writeFile(paths.openbox, OPENBOX),
    writeFile(paths.xauthority, xauthority(cookie), { mode: 0o600 }),
  ]);
  return paths;
}

/** Leaves the toolkits' settings in the workspace's folders for them, and nothing else. */
export async function writeToolkitSettings({ config, data }: Workspace): Promise<void> {
  await Promise.all([
    holdOnly(config, { 'gtk-3.0/settings.ini': GTK3_SETTINGS, 'gtk-4.0/settings.ini': GTK_SETTINGS }),
    holdOnly(data, { [`themes/${KEY_THEME}/gtk-3.0/gtk-keys.css`]: GTK3_KEY_THEME }),
  ]);
}

/** A folder that is as it should be is not written again, so that a full disk does not fail the next test. */
async function holdOnly(folder: string, files: Record<string, string>): Promise<void> {
  const isKnown = (entry: string): boolean => Object.keys(files).some((name) => `${name}/`.startsWith(`${entry}/`));
  const isIntact = async (): Promise<boolean> => {
    const texts = await Promise.all(Object.keys(files).map((name) => readFile(path.join(folder, name), 'utf8')));
    return (
      isDeepStrictEqual(texts, Object.values(files)) && (await readdir(folder, { recursive: true })).every(isKnown)
    );
  };
  if (await isIntact().catch(() => false)) return;
  await removeFolder(folder);
  for (const [name, text] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), text);
  }
}
