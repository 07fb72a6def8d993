/** The camera of the open file, and the cells that it sees. */
import { batch, effect, signal } from '@preact/signals';
import type { Core } from '../worker/client';
import { toImage } from '../worker/common';
import type { Box, Point } from '../worker/replies';
import { boxOfCell, Camera, moved, type Screen, union } from './camera';
import type { Run } from './run';
import type { Selection, Target } from './selection';
import { type Host, newestOnly } from './tasks';

/** Cells as the library drew them: a pixel for each square of 2^shift. */
export interface Frame {
  image: ImageData;
  corner: Point;
  shift: number;
  /** Of the same generation as the image, which the one shown may have passed. */
  box: Box | null;
}

/** What is shown of a plane with no cells: room to draw in. */
const BLANK: Box = { x: 0n, y: 0n, width: 20n, height: 16n };

const PICTURE_FIRST_MS = 100;

export class Viewport {
  readonly camera = signal<Camera | null>(null);
  readonly frame = signal<Frame | null>(null);

  /** Called by whatever paints a frame. */
  onPainted: () => void = () => undefined;
  /** The first picture is up, or is taking long. The panes wait for this, so as not to delay it. */
  readonly firstPicture = new Promise<void>((resolve) => {
    this.onPainted = resolve;
    setTimeout(resolve, PICTURE_FIRST_MS);
  });

  /** Until the user moves it, the camera keeps the whole pattern in view. */
  following = true;
  private revealed: Target | undefined;
  /** The camera came from an earlier look at the file, and has yet to meet this picture. */
  private resumed = false;

  constructor(
    private readonly host: Host,
    private readonly core: Core,
    private readonly run: Run,
    private readonly selection: Selection,
  ) {}

  /** Goes on with the camera of an earlier look at the same file. */
  resume(camera: Camera, following: boolean): void {
    const { box } = this.run.shown.value;
    const isLost = box !== null && !(following ? camera.shows(box) : camera.touches(box));
    if (isLost && following) return;
    this.camera.value = isLost ? camera.centredOn(box) : camera;
    this.following = following;
    this.resumed = true;
  }

  /** Starts to follow the run and the selection. Returns the way to stop. */
  watch(): () => void {
    const schedule = newestOnly(this.host);
    const stops = [
      this.run.rule.subscribe(() => this.lean()),
      // Another cell has come under a mouse that is still.
      this.camera.subscribe(() => this.selection.hover(null)),
      this.run.shown.subscribe(() => this.follow()),
      this.selection.pinned.subscribe((link) => link?.cell && this.reveal(link.cell)),
      effect(() => {
        const [camera, isDark] = [this.camera.value, this.host.dark.value, this.run.shown.value];
        if (camera) schedule(() => this.draw(camera, isDark));
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }

  resize(screen: Screen): void {
    batch(() => {
      this.camera.value = this.camera.value?.on(screen) ?? new Camera(screen);
      this.camera.value = this.camera.value.leaning(
        this.run.rule.value?.lattice === 'hexagonal' ? 0.5 : 0,
      );
      if (this.following && !this.resumed) this.fit();
      this.resumed = false;
    });
  }

  move(change: (camera: Camera) => Camera): void {
    this.following = false;
    this.camera.value &&= change(this.camera.value);
  }

  /** Zooms about the selected cell, if that is in view. */
  zoom(steps: number): void {
    const cell = this.selection.pinned.value?.cell;
    this.move((camera) => {
      if (!cell || !camera.shows(boxOfCell(cell))) return camera.zoomed(steps);
      const { x, y } = camera.middleOf(cell);
      const zoomed = camera.zoomed(steps, x, y);
      // From far out, a pixel's rounding grows with every step.
      return camera.shift > 0 ? zoomed.centredOn(boxOfCell(cell)) : zoomed;
    });
  }

  fit(): void {
    const { box } = this.run.shown.value;
    if (box || !this.run.isLater.value) this.move((camera) => camera.fitted(box ?? BLANK));
    this.following = true;
  }

  /** Stays over cells that have all moved by so much. */
  shift(by: Point): void {
    this.camera.value &&= this.camera.value.shifted(by);
    this.frame.value &&= { ...this.frame.value, corner: moved(this.frame.value.corner, by) };
  }

  private lean(): void {
    const camera = this.camera.value;
    if (camera && !this.resumed) this.resize(camera.screen);
  }

  private follow(): void {
    const { box } = this.run.shown.value;
    const camera = this.camera.value;
    if (!this.following || this.resumed || !camera || !box) return;
    if (!this.run.isLater.value) this.fit();
    else if (!camera.shows(box))
      this.camera.value = this.run.playing.value
        ? camera.fitted(union(box, this.run.first.value.box ?? box)).zoomed(-0.6)
        : camera.fitted(box).zoomed(-0.6);
  }

  /** A selection is revealed once, and not again at each generation. */
  private reveal(cell: Point): void {
    const target = this.selection.pinned.value?.target;
    if (target === this.revealed) return;
    this.revealed = target;
    const box = boxOfCell(cell);
    if (this.camera.value?.shows(box) === false) this.move((camera) => camera.centredOn(box));
  }

  private async draw(camera: Camera, isDark: boolean): Promise<void> {
    const { x, y } = camera.cellAt(-1 - camera.lean * camera.square, -1);
    const { shift, square, screen } = camera;
    const squares = (pixels: number) => Math.ceil(pixels / square) + 3;
    const [width, height] = [
      squares(screen.width + camera.lean * screen.height) + 1,
      squares(screen.height),
    ];
    const { box } = this.run.shown.peek();
    const drawn = await this.core.file.draw({ x, y, shift, width, height, dark: isDark });
    this.frame.value = { image: toImage(drawn), corner: drawn.corner, shift, box };
  }
}
