/** Paints the picture: the library's cells, and the grid, rulers and marks around them. */
import { boxOfCell, type Camera } from '../state/camera';
import type { Link } from '../state/selection';
import type { Frame } from '../state/viewport';
import type { Box } from '../worker/replies';

export interface Scene {
  camera: Camera;
  frame: Frame | null;
  pinned: Link | null;
  hovered: Link | null;
}

/** Sizes of a cell, in CSS pixels, from which these appear. */
const GRID_FROM = 6;
const RULERS_FROM = 4;
const SMALLEST_MARK = 9;

export class Painter {
  private readonly cells = new OffscreenCanvas(1, 1);
  private loaded: Frame | undefined;
  private readonly style: CSSStyleDeclaration;

  constructor(private readonly context: CanvasRenderingContext2D) {
    this.style = getComputedStyle(context.canvas);
  }

  paint({ camera, frame, pinned, hovered }: Scene): void {
    const { canvas } = this.context;
    const { width, height, ratio } = camera.screen;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.context.clearRect(0, 0, width, height);
    const hasGrid = camera.scale >= GRID_FROM * ratio;
    // With no grid to run along, the axes lie under the cells, so that they hide none.
    if (!hasGrid) this.axes(camera);
    if (frame) this.frame(camera, frame);
    if (hasGrid) {
      this.grid(camera);
      this.axes(camera);
    }
    if (frame?.box) this.boundingBox(camera, frame.box);
    this.origin(camera);
    if (hovered) this.link(camera, hovered, '--hover-line');
    if (pinned) this.link(camera, pinned, '--pin-line');
    if (camera.scale >= RULERS_FROM * ratio) this.rulers(camera);
  }

  private colour(name: string): string {
    return this.style.getPropertyValue(name);
  }

  /** A frame that was drawn for an earlier camera is moved and scaled until the next arrives. */
  private frame(camera: Camera, frame: Frame): void {
    const { image, corner, shift } = frame;
    if (this.loaded !== frame) {
      if (this.cells.width !== image.width || this.cells.height !== image.height)
        Object.assign(this.cells, { width: image.width, height: image.height });
      this.cells.getContext('2d')?.putImageData(image, 0, 0);
      this.loaded = frame;
    }
    const square = camera.scale * 2 ** shift;
    const [left, top] = [camera.screenX(corner.x), camera.screenY(corner.y)];
    this.context.imageSmoothingEnabled = false;
    this.context.drawImage(this.cells, left, top, image.width * square, image.height * square);
  }

  private grid(camera: Camera): void {
    const { width, height, ratio } = camera.screen;
    const corner = camera.cellAt(0, 0);
    const thickness = camera.scale < 20 * ratio ? 1 : Math.max(1, Math.floor(ratio));
    this.context.fillStyle = this.colour('--grid');
    for (let x = camera.screenX(corner.x); x < width; x += camera.scale)
      this.context.fillRect(x, 0, thickness, height);
    for (let y = camera.screenY(corner.y); y < height; y += camera.scale)
      this.context.fillRect(0, y, width, thickness);
  }

  private axes(camera: Camera): void {
    const { width, height, ratio } = camera.screen;
    const thickness = Math.max(1, Math.floor(ratio));
    this.context.fillStyle = this.colour('--axis');
    this.context.fillRect(camera.screenX(0n), 0, thickness, height);
    this.context.fillRect(0, camera.screenY(0n), width, thickness);
  }

  private origin(camera: Camera): void {
    const { ratio } = camera.screen;
    const [x, y] = [camera.screenX(0n), camera.screenY(0n)];
    if (Math.max(Math.abs(x), Math.abs(y)) > 1e5) return;
    this.context.strokeStyle = this.colour('--accent');
    this.context.lineWidth = 1.5 * ratio;
    this.context.beginPath();
    this.context.arc(x, y, 4.5 * ratio, 0, 2 * Math.PI);
    this.context.stroke();
  }

  private boundingBox(camera: Camera, box: Box): void {
    const { ratio } = camera.screen;
    this.context.strokeStyle = this.colour('--box-line');
    this.context.lineWidth = ratio;
    this.context.setLineDash([4 * ratio, 4 * ratio]);
    this.context.strokeRect(...this.outline(camera, box, 3.5 * ratio));
    this.context.setLineDash([]);
  }

  private link(camera: Camera, { cell, cells }: Link, colour: string): void {
    const { ratio } = camera.screen;
    this.context.fillStyle = this.context.strokeStyle = this.colour(colour);
    this.context.lineWidth = 1.5 * ratio;
    for (const box of cells) {
      const outline = this.outline(camera, box, 0);
      this.context.strokeRect(...outline);
      this.context.globalAlpha = 0.16;
      this.context.fillRect(...outline);
      this.context.globalAlpha = 1;
    }
    if (!cell) return;
    const growth = Math.max(0, (SMALLEST_MARK * ratio - camera.scale) / 2);
    this.context.lineWidth = (camera.scale > 12 * ratio ? 3 : 2) * ratio;
    this.context.strokeRect(...this.outline(camera, boxOfCell(cell), growth));
  }

  /** A box in pixels, cut to just past the screen: a canvas is not exact with huge numbers. */
  private outline(camera: Camera, box: Box, growth: number): [number, number, number, number] {
    const { left, top, right, bottom } = camera.rectangle(box);
    const cut = (value: number, size: number) => Math.max(-16, Math.min(size + 16, value));
    const { width, height } = camera.screen;
    const [x, y] = [cut(left - growth, width), cut(top - growth, height)];
    return [x, y, cut(right + growth, width) - x, cut(bottom + growth, height) - y];
  }

  private rulers(camera: Camera): void {
    const { context } = this;
    const { width, height, ratio } = camera.screen;
    const [first, last] = [camera.cellAt(0, 0), camera.cellAt(width, height)];
    context.font = `${10 * ratio}px ${this.colour('--mono')}`;
    context.textBaseline = 'middle';
    const widest = (...values: bigint[]) =>
      Math.max(...values.map((value) => context.measureText(String(value)).width)) + 10 * ratio;
    const [left, top] = [widest(first.y, last.y), 18 * ratio];

    context.fillStyle = this.colour('--ruler');
    context.fillRect(0, 0, width, top);
    context.fillRect(0, top, left, height);
    context.fillStyle = this.colour('--muted');
    context.textAlign = 'center';
    const label = widest(first.x, last.x);
    for (const x of ticks(first.x, last.x, (label + 4 * ratio) / camera.scale)) {
      const at = camera.screenX(x) + camera.scale / 2;
      if (at > left && at + label / 2 < width) context.fillText(String(x), at, top / 2 + ratio);
    }
    for (const y of ticks(first.y, last.y, (22 * ratio) / camera.scale)) {
      const at = camera.screenY(y) + camera.scale / 2;
      if (at > top + 4 * ratio && at + 6 * ratio < height)
        context.fillText(String(y), left / 2, at + ratio);
    }
  }
}

/** Round numbers from `first` to `last`, at least `gap` apart. */
function* ticks(first: bigint, last: bigint, gap: number): Generator<bigint> {
  const step = BigInt([1, 2, 5, 10, 20, 50].find((size) => size >= gap) ?? 100);
  for (let tick = (first / step) * step; tick <= last; tick += step) yield tick;
}
