/**
 * The class that a JVM is told to load when AWT starts. AWT ends the program if that fails, and which JVM a script will
 * start cannot be known; so the class is made here, for any JVM, and catches whatever goes wrong.
 */
import { createHash } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { ClassFile, type Code } from './class-file.js';

export const LOADER = 'PaneproofLoader';

const SOURCES = fileURLToPath(new URL('./bridge/', import.meta.url));
const STRING = 'Ljava/lang/String;';
const BUILDER = 'java/lang/ProcessBuilder';

/** Puts the loader into a folder of its own below this one, and returns that. */
export function writeLoader(parent: string): string {
  const folder = path.join(parent, 'java');
  const file = path.join(folder, `${LOADER}.class`);
  if (existsSync(file)) return folder;
  const loader = new ClassFile();
  const attempts = [
    startOwnBridge(loader, classesFolder(parent)),
    loader.construct('org/GNOME/Accessibility/AtkWrapper'),
  ];
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, loader.trying(LOADER, attempts));
  return folder;
}

/** Has the bridge compiled, if no earlier app has, and starts it. */
function startOwnBridge(loader: ClassFile, classes: string): Code {
  const property = (name: string): Code =>
    loader.callStatic('java/lang/System', 'getProperty', `(${STRING})${STRING}`, loader.string(name));
  const command = loader.array('java/lang/String', [
    ...['/bin/sh', path.join(SOURCES, 'compile.sh'), classes].map((word) => loader.string(word)),
    ...['java.home', 'java.specification.version'].map(property),
  ]);
  const builder = loader.call(BUILDER, 'inheritIO', `()L${BUILDER};`, loader.construct(BUILDER, `[${STRING}`, command));
  const compiler = loader.call(BUILDER, 'start', '()Ljava/lang/Process;', builder);
  const isCompiled = loader.call(
    'java/io/File',
    'exists',
    '()Z',
    loader.construct('java/io/File', STRING, loader.string(classes)),
  );

  const url = loader.construct('java/net/URL', STRING, loader.string(`${pathToFileURL(classes)}/`));
  const bridge = loader.call(
    'java/lang/ClassLoader',
    'loadClass',
    `(${STRING})Ljava/lang/Class;`,
    loader.construct('java/net/URLClassLoader', '[Ljava/net/URL;', loader.array('java/net/URL', [url])),
    loader.string('paneproof.Bridge'),
  );
  return [
    ...loader.unless(isCompiled, loader.call('java/lang/Process', 'waitFor', '()I', compiler)),
    ...loader.call('java/lang/Class', 'newInstance', '()Ljava/lang/Object;', bridge),
  ];
}

/** In the user's cache, so that the bridge is compiled once; where that cannot be written, once a desktop. */
function classesFolder(otherwise: string): string {
  const hash = createHash('sha256');
  for (const name of readdirSync(SOURCES).sort()) hash.update(readFileSync(path.join(SOURCES, name)));
  const name = `java-bridge-${hash.digest('hex').slice(0, 16)}`;
  const cached = path.resolve(process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache'), 'paneproof', name);
  return existsSync(cached) || canBeMade(cached) ? cached : path.join(otherwise, name);
}

function canBeMade(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' && canBeMade(path.dirname(folder));
  }
}
