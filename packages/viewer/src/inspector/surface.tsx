import { type KeyInput, MODIFIERS, type Modifier, NAMED_KEYS, type Point } from '@paneproof/model';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PointOf } from '../app-view/picture.js';
import type { PageInput } from '../data/inspector.js';
import { sendInput } from './server.js';

const BUTTONS = ['left', 'middle', 'right'] as const;
const SILENT = /^(Shift|Control|Alt|Meta|CapsLock|NumLock)/;
/** A pointer that has moved less since the press has not moved, although the picture may have under it. */
const STILL = 4;
/** How far a wheel's notch scrolls: in pixels, lines and pages. */
const NOTCH = [100, 3, 1];
const MOST_NOTCHES = 10;

interface Props {
  pointOf: PointOf;
  onError(message: string): void;
}

/** Passes the pointer and keys on to the app. It is a text area, since only that gets dead keys and input methods' text. */
export function Surface({ pointOf, onError }: Props) {
  const ref = useRef<HTMLTextAreaElement>(null);
  const send = (input: PageInput): void => sendInput(input, onError);
  const pressed = useRef<{ client: Point; point: Point } | undefined>(undefined);
  const turned = useRef({ dx: 0, dy: 0 });
  useLayoutEffect(() => ref.current?.focus({ preventScroll: true }), []);

  type Pointer = Parameters<PointOf>[0];
  const placeOf = (event: Pointer): Point => {
    const start = pressed.current;
    if (start && Math.hypot(event.clientX - start.client.x, event.clientY - start.client.y) < STILL) return start.point;
    pressed.current = undefined;
    const { x, y } = pointOf(event);
    return { x: Math.floor(x), y: Math.floor(y) };
  };
  const onButton = (type: 'press' | 'release') => (event: Pointer) => {
    const [button, point] = [BUTTONS[event.button], placeOf(event)];
    pressed.current = type === 'press' ? { client: { x: event.clientX, y: event.clientY }, point } : undefined;
    if (button) send({ type, button, point, modifiers: modifiersOf(event), time: event.timeStamp });
    // A middle click would paste, or start to scroll.
    if (button === 'middle') event.preventDefault();
  };
  const onWheel = (event: WheelEvent & Pointer): void => {
    event.preventDefault();
    const notch = NOTCH[event.deltaMode] ?? 1;
    const sum = { dx: turned.current.dx + event.deltaX / notch, dy: turned.current.dy + event.deltaY / notch };
    turned.current = { dx: sum.dx % 1, dy: sum.dy % 1 };
    const [dx = 0, dy = 0] = [sum.dx, sum.dy].map((way) =>
      Math.max(-MOST_NOTCHES, Math.min(MOST_NOTCHES, Math.trunc(way))),
    );
    if (dx || dy) send({ type: 'wheel', point: placeOf(event), dx, dy });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && event.shiftKey) {
      ref.current?.closest<HTMLElement>('.stage')?.focus();
      return;
    }
    const pastesOwn = event.code === 'KeyV' && event.shiftKey && (event.ctrlKey || event.metaKey);
    const input = event.isComposing || pastesOwn ? undefined : keyOf(event);
    if (!input) return;
    event.preventDefault();
    event.stopPropagation();
    send(input);
  };
  const onText = (event: Event & { currentTarget: HTMLTextAreaElement }): void => {
    const { currentTarget: area } = event;
    if ((event as Partial<InputEvent>).isComposing || !area.value) return;
    send({ type: 'text', text: area.value });
    area.value = '';
  };

  return (
    <textarea
      ref={ref}
      class="surface"
      aria-label="The app. Shift+Escape leaves it."
      autocomplete="off"
      spellcheck={false}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onMouseDown={onButton('press')}
      onMouseUp={onButton('release')}
      onMouseMove={(event) => send({ type: 'move', point: placeOf(event) })}
      onContextMenu={(event) => event.preventDefault()}
      onInput={onText}
      onCompositionEnd={onText}
      {...{ onWheel, onKeyDown }}
    />
  );
}

function modifiersOf(event: MouseEvent | KeyboardEvent): Modifier[] {
  return MODIFIERS.filter((name) => event.getModifierState(name));
}

function keyOf(event: KeyboardEvent): KeyInput | undefined {
  const modifiers = modifiersOf(event);
  const name = NAMED_KEYS.find((each) => each === event.key);
  if (name) return SILENT.test(name) ? undefined : { type: 'key', key: { name }, modifiers };
  if ([...event.key].length !== 1) return undefined;
  const isShortcut = modifiers.some((each) => each !== 'Shift') && !event.getModifierState('AltGraph');
  if (!isShortcut) return { type: 'key', key: { character: event.key }, modifiers: [] };
  // Under a layout without Latin letters, a shortcut goes by where the key lies.
  const character = (/\p{ASCII}/u.test(event.key) ? undefined : /^Key(\w)$/.exec(event.code)?.[1]) ?? event.key;
  return { type: 'key', key: { character: character.toLowerCase() }, modifiers };
}
