import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'paneproof/playwright';

// A grey PNG of 64 × 48 pixels.
const photo = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAEAAAAAwCAIAAAAuKetIAAAAP0lEQVR42u3PMQ0AAAwDoMqu/FrYuwQckD4XAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAYGrAQk54PEVYxUyAAAAAElFTkSuQmCC',
  'base64',
);
const project = `p f2 w3000 h1500 v360 n"TIFF_m"
m i0
i w64 h48 f0 v50 r0 p0 y0 n"left.png"
i w64 h48 f0 v=0 r0 p0 y30 n"right.png"
`;

test.use({
  appOptions: {
    command: 'hugin',
    args: ['pano.pto'],
    cwd: '~',
    homeFiles: {
      '.config/hugin.conf': '[MainFrame]\nShowStartTip=0\n',
      'pano.pto': project,
      'left.png': photo,
      'right.png': photo,
    },
  },
});

test('loads a photo into a new project and asks for its lens', async ({ app, desktop }) => {
  await expect(app.getByText('2 images are connected')).toBeVisible();
  await app.selectMenu(['File', 'New']);
  await expect(app.getByText('No images loaded.')).toBeVisible();
  await app.getByOcrText('Load images').click();
  await app.chooseFile(join(desktop.home, 'left.png'));
  const dialog = app.locator('dialog:Camera and Lens data');
  await expect(dialog.getByRole('button', { name: 'OK' })).toBeDisabled();
  await dialog.getByLabel('HFOV (v)').fill('50');
  await expect(dialog.getByLabel('Focal length:', { exact: true })).toHaveValue('37.11');
  await dialog.getByRole('button', { name: 'OK' }).click();
  await expect(app.getByText('One image loaded.')).toBeVisible();
});

test('changes the projection and saves the project', async ({ app, desktop }) => {
  await app.getByRole('tab', { name: 'Projection' }).click();
  await app.getByRole('combobox').filter({ hasText: 'Equirectangular' }).selectOption('Cylindrical');
  await app.selectMenu(['File', 'Save']);
  await expect.poll(() => readFileSync(join(desktop.home, 'pano.pto'), 'utf8')).toMatch(/^p f1 /m);
});

test('hides all images and undoes it', async ({ app }) => {
  const first = app.getByRole('button', { name: '0', exact: true });
  await expect(first).toBeChecked();
  await app.getByRole('button', { name: 'None' }).click();
  await expect(first).not.toBeChecked();
  await app.selectMenu(['Edit', 'Undo']);
  await expect(first).toBeChecked();
});

test('sets the canvas size in the expert interface', async ({ app }) => {
  await app.selectMenu(['Interface', 'Expert']);
  const editor = app.window('pano.pto - Hugin - Panorama Stitcher');
  await expect(editor.getByText('Expert interface')).toBeVisible();
  await expect(editor.getByOcrText('right.png')).toBeVisible();
  await editor.getByRole('tab', { name: 'Stitcher' }).click();
  await editor.getByLabel('Width').fill('2000');
  await editor.getByLabel('Width').press('Enter');
  await expect(editor.getByLabel('Height')).toHaveValue('1000');
});

test('saves preferences', async ({ app, desktop }) => {
  const dialog = app.locator('dialog:Preferences - hugin');
  await app.selectMenu(['File', 'Preferences']);
  await dialog.getByLabel('Image cache memory').fill('512');
  await dialog.getByLabel('Show hints about projections').uncheck();
  await dialog.getByRole('button', { name: 'OK' }).click();
  const config = () => readFileSync(join(desktop.home, '.config/hugin.conf'), 'utf8');
  await expect.poll(config).toContain(`UpperBound=${512 * 2 ** 20}`);
  expect(config()).toContain('ShowProjectionHints=0');
});
