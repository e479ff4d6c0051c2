import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'paneproof/playwright';

function wav(rate: number, channels: number) {
  const size = rate * channels * 4;
  const file = Buffer.alloc(44 + size);
  file.write('RIFF');
  file.writeUInt32LE(36 + size, 4);
  file.write('WAVEfmt ', 8);
  file.writeUInt32LE(16, 16);
  file.writeUInt16LE(1, 20);
  file.writeUInt16LE(channels, 22);
  file.writeUInt32LE(rate, 24);
  file.writeUInt32LE(rate * channels * 2, 28);
  file.writeUInt16LE(channels * 2, 32);
  file.writeUInt16LE(16, 34);
  file.write('data', 36);
  file.writeUInt32LE(size, 40);
  for (let i = 0; i < size / 2; i++) file.writeInt16LE(Math.round(9000 * Math.sin(i * 0.15)), 44 + i * 2);
  return file;
}

test.use({
  appOptions: {
    command: 'spek',
    args: ['tone.wav'],
    cwd: '~',
    homeFiles: { 'tone.wav': wav(44100, 2), 'voice.wav': wav(16000, 1), 'bad.wav': 'not audio' },
  },
});

test('opens a file and describes its stream', async ({ app, desktop }) => {
  await app.getByTitle('Open').click();
  await app.chooseFile(join(desktop.home, 'voice.wav'));
  await expect(app.window()).toHaveTitle('Spek - voice.wav');
  await expect(app.getByOcrText('16000 Hz')).toBeVisible();
});

test('reports a file that is not audio', async ({ app, desktop }) => {
  await app.selectMenu(['File', 'Open']);
  await app.chooseFile(join(desktop.home, 'bad.wav'));
  await expect(app.getByOcrText('Cannot open input file')).toBeVisible();
});

test('changes the channel and the window size by key', async ({ app }) => {
  await expect(app.getByOcrText('channel 1 / 2')).toBeVisible();
  await app.window().press('c');
  await expect(app.getByOcrText('channel 2 / 2')).toBeVisible();
  await app.window().press('w');
  await expect(app.getByOcrText('W:4096')).toBeVisible();
});

test('saves the spectrogram as a PNG', async ({ app, desktop }) => {
  const path = join(desktop.home, 'spectrum.png');
  await app.getByTitle('Save').click();
  await expect(app.locator('dialog:Save Spectrogram').getByLabel('Name')).toHaveValue('tone.wav.png');
  await app.chooseFile(path);
  await expect.poll(() => existsSync(path) && readFileSync(path).toString('latin1', 1, 4)).toBe('PNG');
});

test('remembers that the update check is off', async ({ app }) => {
  await app.selectMenu(['Edit', 'Preferences']);
  await app.getByLabel('Check for updates').uncheck();
  await app.getByRole('button', { name: 'OK' }).click();
  await app.restart();
  await app.selectMenu(['Edit', 'Preferences']);
  await expect(app.getByLabel('Check for updates')).not.toBeChecked();
});
