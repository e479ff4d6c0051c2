/** Every JVM reads `JAVA_TOOL_OPTIONS`, whatever script starts it, and no other program does. */
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { Launch } from '../toolkit.js';

/** Where Debian and Ubuntu, Fedora and Arch put the bridge. */
const JARS = [
  '/usr/share/java/java-atk-wrapper.jar',
  '/usr/lib64/java-atk-wrapper/java-atk-wrapper.jar',
  '/usr/share/java/java-atk-wrapper/java-atk-wrapper.jar',
];
const LIBRARY = 'libatk-wrapper.so';

interface Bridge {
  jar: string;
  /** The folder of its native half. */
  libraries: string;
}

function findBridge(): Bridge | undefined {
  const jar = JARS.find((file) => existsSync(file));
  if (!jar) return undefined;
  const architectures = readdirSync('/usr/lib').filter((name) => name.includes('-linux-'));
  const folders = [path.dirname(jar), ...architectures.map((name) => `/usr/lib/${name}/jni`), '/usr/lib/jni'];
  const libraries = folders.find((folder) => existsSync(path.join(folder, LIBRARY)));
  return libraries ? { jar, libraries } : undefined;
}

export function prepareLaunch(launch: Launch): Launch {
  const { HOME, TMPDIR, JAVA_TOOL_OPTIONS } = launch.env;
  const bridge = findBridge();
  const options = [
    // Java reads neither variable, and would use the real home folder.
    HOME && `-Duser.home=${HOME}`,
    TMPDIR && `-Djava.io.tmpdir=${TMPDIR}`,
    // Only the boot class path outlasts `-cp` and `-jar`.
    bridge && `-Xbootclasspath/a:${bridge.jar}`,
    bridge && `-Dsun.boot.library.path=${bridge.libraries}`,
    bridge && '-Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper',
  ].flatMap((option) => (option ? quoted(option) : []));
  // Of two values the later counts, so the user's own go last.
  return {
    ...launch,
    env: { ...launch.env, JAVA_TOOL_OPTIONS: [...options, JAVA_TOOL_OPTIONS ?? ''].join(' ').trim() },
  };
}

/** The JVM knows quotes, but no escapes. */
function quoted(option: string): string {
  return option.replace(/[\s'"]/g, (character) => (character === '"' ? `'"'` : `"${character}"`));
}
