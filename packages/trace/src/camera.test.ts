import { expect, test } from 'vitest';
import { Camera } from './camera.js';
import { Layers } from './layers.js';

test('a recent tree is taken over only while no pixel has changed', async () => {
  let [reads, red, files] = [0, 0, 0];
  const bounds = { x: 0, y: 0, width: 1, height: 1 };
  const capture = async () => ({ width: 1, height: 1, data: Uint8Array.of(red, 0, 0, 255) });
  const app = {
    isRunning: true,
    driver: { read: async () => ({ name: `read ${++reads}` }), windows: async () => [{ state: 'normal', bounds }] },
    desktop: { driver: { isPrivate: true, capture } },
  };
  const camera = new Camera(app, new Layers({ store: () => `${++files}.png` }));
  const options = { timeout: 1000 };

  const first = await camera.look(options);
  expect(await camera.look(options, first)).toEqual({ tree: { name: 'read 1' }, image: first.image, missing: [] });

  red = 255;
  const changed = await camera.look(options, first);
  expect(changed.tree).toEqual({ name: 'read 2' });
  expect(changed.image.map(({ resource }) => resource)).toEqual(['1.png', '2.png']);

  const treeless = await camera.look({ timeout: 0 });
  expect((await camera.look(options, treeless)).tree).toEqual({ name: 'read 3' });
});
