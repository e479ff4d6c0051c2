import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { type Check, type DriverOptions, messageOf } from '@paneproof/model';
import { AtspiDriver } from '../driver.js';
import { DESKTOP_PROGRAM_NAMES, DESKTOP_PROGRAMS, findDesktopProgram } from './programs.js';

const INSTALL = 'Run: npx paneproof install-deps';
const FONT_FOLDER = '/usr/share/fonts';

export async function diagnose(): Promise<Check[]> {
  const programs = DESKTOP_PROGRAM_NAMES.map((title): Check => {
    const file = findDesktopProgram(title);
    return file
      ? { title, status: 'ok', detail: file }
      : { title, status: 'failure', detail: `not installed (package ${DESKTOP_PROGRAMS[title]}). ${INSTALL}` };
  });
  const canStart = programs.every(({ status }) => status === 'ok');
  return [
    ...programs,
    checkFonts(),
    ...(canStart ? [await tryDesktop('private desktop', {}, 'failure')] : []),
    await tryDesktop('your own desktop', { headless: false }, 'warning'),
  ];
}

function checkFonts(): Check {
  const listed = spawnSync('fc-list', { encoding: 'utf8' }).stdout?.trim();
  const found =
    listed ||
    (existsSync(FONT_FOLDER) &&
      readdirSync(FONT_FOLDER, { recursive: true }).some((file) => /\.(ttf|otf|ttc)$/.test(String(file))));
  return {
    title: 'fonts',
    status: found ? 'ok' : 'failure',
    detail: found ? 'installed' : `none found, so apps would draw no text. ${INSTALL}`,
  };
}

async function tryDesktop(title: string, options: DriverOptions, ifBroken: Check['status']): Promise<Check> {
  try {
    const start = performance.now();
    const driver = await AtspiDriver.open(options, () => {});
    const detail = `display ${driver.env.DISPLAY} and its accessibility bus, ready in ${Math.round(performance.now() - start)} ms`;
    await driver.close();
    return { title, status: 'ok', detail };
  } catch (error) {
    return { title, status: ifBroken, detail: messageOf(error) };
  }
}
