/** Every JVM reads `JAVA_TOOL_OPTIONS`, whatever script starts it, and no other program does. */
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { Output } from '@paneproof/model';
import type { Launch } from '../../atspi/toolkit.js';
import { LOADER, writeLoader } from './loader.js';

/** Where Debian and Ubuntu, Fedora and Arch put GNOME's ATK wrapper, which stands in where our own bridge cannot run. */
const JARS = [
  '/usr/share/java/java-atk-wrapper.jar',
  '/usr/lib64/java-atk-wrapper/java-atk-wrapper.jar',
  '/usr/share/java/java-atk-wrapper/java-atk-wrapper.jar',
];
const LIBRARY = 'libatk-wrapper.so';
/** Lets the bridge wait for AWT's X11 thread. */
const OPEN_X11 = '--add-opens=java.desktop/sun.awt.X11=ALL-UNNAMED';

interface Wrapper {
  jar: string;
  /** The folder of its native half. */
  libraries: string;
}

function findWrapper(): Wrapper | undefined {
  const jar = JARS.find((file) => existsSync(file));
  if (!jar) return undefined;
  const architectures = readdirSync('/usr/lib').filter((name) => name.includes('-linux-'));
  const folders = [path.dirname(jar), ...architectures.map((name) => `/usr/lib/${name}/jni`), '/usr/lib/jni'];
  const libraries = folders.find((folder) => existsSync(path.join(folder, LIBRARY)));
  return libraries ? { jar, libraries } : undefined;
}

export function prepareLaunch(launch: Launch): Launch {
  const { env, folder } = launch;
  const wrapper = findWrapper();
  const options = [
    // Java reads neither variable, and would use the real home folder.
    env.HOME && `-Duser.home=${env.HOME}`,
    env.TMPDIR && `-Djava.io.tmpdir=${env.TMPDIR}`,
    // Only the boot class path outlasts `-cp` and `-jar`.
    `-Xbootclasspath/a:${writeLoader(folder)}`,
    `-Djavax.accessibility.assistive_technologies=${LOADER}`,
    `-Dpaneproof.sockets=${folder}`,
    wrapper && `-Xbootclasspath/a:${wrapper.jar}`,
    // The JVM adds this to its own folder.
    wrapper && `-Dsun.boot.library.path=${wrapper.libraries}`,
  ].flatMap((option) => (option ? quoted(option) : []));
  return {
    ...launch,
    env: {
      ...env,
      JAVA_TOOL_OPTIONS: before(options, env.JAVA_TOOL_OPTIONS),
      // Java 8 would stop at this option, and does not read this variable.
      JDK_JAVA_OPTIONS: before([OPEN_X11], env.JDK_JAVA_OPTIONS),
    },
  };
}

export function launchAdvice({ stdout, stderr }: Output): string | undefined {
  if (!(stdout + stderr).includes(`Assistive Technology not found: ${LOADER}`)) return undefined;
  return (
    "The JVM cannot see the desktop's temporary folder, as in a sandbox, and so cannot start paneproof's bridge. " +
    'Let the sandbox share that folder. To run the app without a tree, launch it with ' +
    "env: { JAVA_TOOL_OPTIONS: '-Djavax.accessibility.assistive_technologies=' }."
  );
}

/** Of two values the later counts, so the user's own go last. */
function before(options: string[], own: string | undefined): string {
  return [...options, ...(own ? [own] : [])].join(' ');
}

/** The JVM knows quotes, but no escapes. */
function quoted(option: string): string {
  return option.replace(/[\s'"]/g, (character) => (character === '"' ? `'"'` : `"${character}"`));
}
