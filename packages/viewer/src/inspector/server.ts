/** The page's requests to its server. */
import { messageOf, type TraceElement, TreeIndex } from '@paneproof/model';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Frame, Tree } from '../app-view/app-snapshot.js';
import {
  type Answer,
  type Command,
  INSPECTOR_ADDRESSES,
  type News,
  type PageInput,
  type PictureNews,
  type Results,
  type Status,
} from '../data/inspector.js';
import { blobFromBase64 } from '../widgets/blocks.js';
import { patched } from './patched.js';

/** A tunnel may drop a connection, so the server is asked again, and its silence reported only after a few tries. */
const RETRY = { interval: 500, unreported: 2 };
const GONE = 'paneproof does not answer.';

async function request<T>(address: string, init?: RequestInit): Promise<T> {
  // Under the page's own policy, some browsers would send "null" as the Origin.
  const response = await fetch(address, { ...init, referrerPolicy: 'same-origin' }).catch(() => undefined);
  if (!response?.ok) throw new Error(GONE);
  return response.json();
}

/** Resolves when the app has had all the input so far. `unsent` is its last part, which more may still join. */
let delivered: Promise<unknown> = Promise.resolve();
let unsent: PageInput[] | undefined;

/** Sends input in order, one request at a time. Of the moves that pile up meanwhile, the last will do. */
export function sendInput(input: PageInput, onError: (message: string) => void): void {
  if (input.type === 'move' && unsent?.at(-1)?.type === 'move') unsent.pop();
  if (unsent) return void unsent.push(input);
  const inputs = [input];
  unsent = inputs;
  delivered = delivered.then(async () => {
    if (unsent === inputs) unsent = undefined;
    const matters = inputs.some(({ type }) => type !== 'move');
    await post({ type: 'input', inputs }).catch((error: unknown) => matters && onError(messageOf(error)));
  });
}

/** Rejects with the server's message. It waits for earlier input, or an assertion could land in the middle of a word. */
export function ask<C extends Command>(
  command: C,
): Promise<C['type'] extends keyof Results ? Results[C['type']] : void> {
  unsent = undefined;
  return delivered.then(() => post(command));
}

async function post(command: Command): Promise<never> {
  const answer = await request<Answer>(INSPECTOR_ADDRESSES.command, { method: 'POST', body: JSON.stringify(command) });
  if (!answer.ok) throw new Error(answer.message);
  return answer.data as never;
}

export interface Live {
  status?: Status;
  frame?: Frame;
  tree?: Tree;
  /** All else is then as it last was. */
  isCutOff?: boolean;
}

/** The server's status, picture and tree as they change. A large tree never holds up the picture. */
export function useLive(): Live {
  const [live, setLive] = useState<Live>({});
  useLayoutEffect(() => void follow((change) => setLive((old) => ({ ...old, ...change }))), []);
  return live;
}

async function follow(show: (change: Live) => void): Promise<never> {
  const known = { status: -1, picture: -1 };
  const tree = { wanted: -1, had: -1, isLoading: false };
  let frame: Frame | undefined;
  let loaded: Tree | undefined;
  let patches: Status['patches'];
  let shown = '';

  const showTree = (): void => {
    const state = JSON.stringify([tree.had, patches]);
    if (state !== shown) show({ tree: loaded && patched(loaded, patches ?? []) });
    shown = state;
  };

  const loadTree = async (): Promise<void> => {
    tree.isLoading = true;
    try {
      while (tree.had !== tree.wanted) {
        const version = tree.wanted;
        const root = await request<TraceElement | null>(INSPECTOR_ADDRESSES.tree);
        tree.had = version;
        loaded = root ? new TreeIndex(root) : undefined;
        showTree();
      }
      showTree();
    } catch {
      // The request for news fails too, and the next that succeeds comes back here.
    }
    tree.isLoading = false;
  };

  for (let failures = 0; ; ) {
    try {
      const query = `status=${failures > 0 ? -1 : known.status}&picture=${known.picture}`;
      const { version, status, picture } = await request<News>(`${INSPECTOR_ADDRESSES.news}?${query}`);
      tree.wanted = status.treeVersion;
      patches = status.patches;
      if (!tree.isLoading) void loadTree();
      if (picture) frame = await paint(frame, picture);
      show({ ...(version !== known.status && { status }), frame, isCutOff: false });
      Object.assign(known, { status: version, picture: picture?.version ?? known.picture });
      failures = 0;
    } catch {
      if (++failures >= RETRY.unreported) show({ isCutOff: true });
      await new Promise((resolve) => setTimeout(resolve, RETRY.interval));
    }
  }
}

async function paint(old: Frame | undefined, { bounds, patch }: PictureNews): Promise<Frame | undefined> {
  if (!bounds || !patch) return undefined;
  const bitmap = await createImageBitmap(blobFromBase64(patch.png));
  const { width, height } = bounds;
  const canvas =
    old?.image instanceof HTMLCanvasElement && old.bounds.width === width && old.bounds.height === height
      ? old.image
      : Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d');
  context?.clearRect(patch.x, patch.y, bitmap.width, bitmap.height);
  context?.drawImage(bitmap, patch.x, patch.y);
  bitmap.close();
  return { image: canvas, bounds };
}
