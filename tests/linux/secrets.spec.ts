import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { secret } from 'paneproof';
import { expect, failureOf, test } from '../conformance/suite.ts';
import { gtk3App, gtk4App } from '../inline-apps.ts';
import { ENTRIES, runUnder } from './both-runners.ts';

const [PASSWORD, TOKEN] = ['p@ss "W0rd"/é!', 'tok+en=7f3a&9c'];
const spellingsOf = (text: string) => [
  text,
  JSON.stringify(text).slice(1, -1),
  encodeURIComponent(text),
  new URLSearchParams({ p: text }).toString().slice(2),
  Buffer.from(`ada:${text}`).toString('base64').slice(6, -4),
];

const login = gtk3App(`import base64, json, urllib.parse
field, status = add(Gtk.Entry(visibility=False), 'Password'), add(Gtk.Label(label='Idle'))
def send(_):
  texts = [field.get_text(), os.environ['TOKEN']]
  said = [f'{t} {json.dumps(t)} {urllib.parse.urlencode({"p": t})} {base64.b64encode(("ada:" + t).encode()).decode()}' for t in texts]
  print('POST', *said)
  status.set_text('Bad login: ' + '\\n'.join(said))
add(Gtk.Button(label='Go')).connect('clicked', send)`);

const source = (entry: string) => `
  import { expect, secret, test } from '${entry}';
  const token = secret(process.env.TOKEN);
  test.use({ appOptions: ${JSON.stringify(login)} });
  test('logs in', async ({ app }) => {
    await app.locator('textbox:Password').fill(process.env.PASSWORD);
    await app.locator('button:Go').click();
    await app.getByText(token).waitFor();
    const briefly = { timeout: 500 };
    await expect.soft(app.locator('text')).toHaveText('Welcome', briefly);
    await expect.soft(app.window()).toMatchAriaSnapshot('- text: Welcome', briefly);
    await expect.soft(app.getByText(token)).toBeHidden(briefly);
    await app.getByRole('button', { name: token }).click(briefly);
  });`;

async function textsIn(folder: string): Promise<[string, string][]> {
  const files = (await readdir(folder, { recursive: true, withFileTypes: true })).filter((each) => each.isFile());
  return Promise.all(
    files.map(async ({ parentPath, name }) => {
      const bytes = await readFile(path.join(parentPath, name));
      return [name, String(name.endsWith('.gz') ? gunzipSync(bytes) : bytes)];
    }),
  );
}

for (const entry of ENTRIES) {
  test(`under ${entry}, no output holds a password or a secret in any spelling`, async () => {
    const env = {
      PASSWORD,
      TOKEN,
      PLAYWRIGHT_JUNIT_OUTPUT_FILE: 'junit.xml',
      PANEPROOF_JUNIT_OUTPUT_FILE: 'junit.xml',
    };
    const html = entry === 'paneproof/test' ? ',html' : '';
    const { cwd, stdout, stderr, errors } = await runUnder(entry, source(entry), {
      reporters: `list,json,junit${html}`,
      env,
    });

    expect(errors['logs in']).toHaveLength(4);
    expect(errors['logs in'][0]).toContain('Bad login: ••• \\"•••\\" p=•••');
    const texts = [['stdout', stdout], ['stderr', stderr], ...(await textsIn(cwd))];
    expect(texts.map(([name]) => name)).toEqual(expect.arrayContaining(['trace.jsonl', 'junit.xml', 'app-output.txt']));
    const spellings = [PASSWORD, TOKEN].flatMap(spellingsOf);
    const leaks = texts.flatMap(([name, text]) =>
      spellings.filter((s) => text.includes(s)).map((s) => `${name}: ${s}`),
    );
    expect(leaks).toEqual([]);
  });
}

const messageFor = async (app, text) => (await failureOf(app.getByText(text).waitFor({ timeout: 100 }))).message;

test('keys that go into an empty GTK 4 entry are masked if it turns out to hide them', async ({ desktop }) => {
  const app = await desktop.launch(gtk4App("add(Gtk.Entry(), 'User'); add(Gtk.Entry(visibility=False), 'Pin')"));

  await app.locator('textbox:User').pressSequentially('plain-user');
  await app.locator('textbox:Pin').pressSequentially('hidden-pin');

  expect(await messageFor(app, 'plain-user hidden-pin !')).toContain('plain-user ••• !');
});

test('what is typed into an app without a tree is masked', async ({ desktop }) => {
  const app = await desktop.launch({ ...gtk3App('add(Gtk.Entry())'), env: { NO_AT_BRIDGE: '1' } });
  await app.window().activate();

  await desktop.keyboard.type('unseen-text');
  for (const key of 'qzxj') await desktop.keyboard.press(key);

  expect(await messageFor(app, 'unseen-text qzxj')).toContain('••• •••');
});

test("a secret is masked also where an error's quote of the output begins inside it", async ({ desktop }) => {
  const script = `printf '%s %1985s' ${secret('start-of-the-long-token')} end; exit 1`;

  const { message } = await failureOf(desktop.launch({ command: 'sh', args: ['-c', script] }));

  expect(message).toMatch(/•••\s+end/);
  expect(message).not.toContain('token');
});

test('secret() refuses what it cannot mask', () => {
  expect(() => secret(undefined as never)).toThrow('must be a string, not undefined');
  expect(() => secret('ab')).toThrow('under 3 characters');
});
