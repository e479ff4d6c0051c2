import { contains, intersect, type Point, type Rect } from '@paneproof/model';
import type { ComponentChild } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { FOCUSABLE } from '../widgets/scroller.js';
import type { Frame } from './app-snapshot.js';

/** An outline on the picture. */
export interface Mark {
  kind: 'target' | 'former' | 'match' | 'near' | 'changed' | 'hover';
  bounds: Rect | undefined;
  label?: string;
}

interface Props {
  frame: Frame;
  label: string;
  marks: Mark[];
  /** Where the pointer was put. */
  point?: Point;
  /** Otherwise it shrinks to fit. */
  actualSize: boolean;
  onHover(point: Point | undefined): void;
  onPick(point: Point): void;
  /** Lies over the picture, and takes the pointer in its place. */
  surface?(pointOf: PointOf): ComponentChild;
}

export type PointOf = (event: MouseEvent & { currentTarget: Element }) => Point;

/** A picture of an app, with outlines on it. All points and rectangles are the screen's. */
export function Picture({ frame, label, marks, point, actualSize, onHover, onPick, surface }: Props) {
  const { bounds } = frame;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return;
    draw(element, frame);
    const observer = new ResizeObserver(() => draw(element, frame));
    observer.observe(element);
    return () => observer.disconnect();
  }, [frame]);
  useLayoutEffect(() => {
    const mark = canvas.current?.parentElement?.querySelector('.mark');
    if (actualSize) mark?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [frame.image, actualSize]);

  const pointOf: PointOf = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    return {
      x: bounds.x + ((event.clientX - box.left) / box.width) * bounds.width,
      y: bounds.y + ((event.clientY - box.top) / box.height) * bounds.height,
    };
  };
  const placeOf = ({ x, y, width = 0, height = 0 }: Point & Partial<Rect>) => ({
    left: `${(100 * (x - bounds.x)) / bounds.width}%`,
    top: `${(100 * (y - bounds.y)) / bounds.height}%`,
    width: `${(100 * width) / bounds.width}%`,
    height: `${(100 * height) / bounds.height}%`,
  });
  const labelSide = ({ x, y, width }: Rect): string =>
    `${y - bounds.y < bounds.height / 2 ? 'below' : 'above'} ${x + width / 2 - bounds.x < bounds.width / 2 ? 'start' : 'end'}`;

  // A keyboard picks in the tree.
  const picking = {
    onMouseMove: (event: Parameters<PointOf>[0]) => onHover(pointOf(event)),
    onMouseLeave: () => onHover(undefined),
    onClick: (event: Parameters<PointOf>[0]) => onPick(pointOf(event)),
  };

  return (
    <section class={actualSize ? 'stage actual-size' : 'stage'} aria-label="Picture" {...FOCUSABLE}>
      <div
        class="picture"
        {...(!surface && { role: 'img', 'aria-label': label, ...picking })}
        style={{ '--width': `${bounds.width}px`, '--ratio': bounds.width / bounds.height }}
      >
        <canvas ref={canvas} />
        {marks.map((mark, index) => {
          const shown = mark.bounds && intersect(mark.bounds, bounds);
          return (
            shown && (
              <div key={index} class={`mark mark-${mark.kind}`} style={placeOf(shown)}>
                {mark.label && <span class={labelSide(shown)}>{mark.label}</span>}
              </div>
            )
          );
        })}
        {point && contains(bounds, point) && <div class="click-point" style={placeOf(point)} />}
        {surface?.(pointOf)}
      </div>
    </section>
  );
}

/** Draws at the size that is shown, since a canvas that CSS shrinks loses the strokes of small text. */
function draw(canvas: HTMLCanvasElement, { image, bounds }: Frame): void {
  const scale = Math.min(1, (canvas.clientWidth * devicePixelRatio) / bounds.width);
  canvas.width = Math.round(bounds.width * scale);
  canvas.height = Math.round(bounds.height * scale);
  const context = canvas.getContext('2d');
  if (!context) return;
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
}
