import { computed, effect } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Opened } from '../state/file-view';
import { rest } from './actions';
import { usePage } from './context';
import { IconButton } from './controls';
import { gestures } from './gestures';
import { useSize } from './hooks';
import { Legend, periodColours, stateColour } from './Legend';
import { Painter, type Patch, type Scene } from './paint';
import { digits } from '../words';

function tintsOf({ identification, run }: Opened): Patch[] {
  const cells = run.chosenRule.value === null ? identification.periods : [];
  return Array.from(periodColours(cells), ([period, colour]) => ({
    colour,
    cells: cells.filter((cell) => cell.period === period),
  }));
}

function strokesOf({ view, host, facts }: Opened): Patch[] {
  return view.editor.strokes.value.flatMap(({ cells, state }) => {
    const known = facts.colours.find((colour) => colour.state === state);
    const colour = known ? stateColour(known, host.dark.value) : 'grey';
    return state === undefined ? [] : [{ cells, colour: state === 0 ? undefined : colour }];
  });
}

/** Repaints once a frame at most, whenever anything in the scene changes. */
function keepPainted(canvas: HTMLCanvasElement, file: Opened): () => void {
  const { host, viewport, selection, run, view } = file;
  const context = canvas.getContext('2d');
  if (!context) throw new Error('The browser gives no canvas to draw on.');
  const painter = new Painter(context);
  const tints = computed(() => tintsOf(file));
  return effect(() => {
    const [camera] = [viewport.camera.value, host.dark.value];
    if (!camera) return;
    const scene: Scene = {
      camera,
      frame: viewport.frame.value,
      pinned: selection.pinned.value,
      hovered: selection.hovered.value,
      bounds: run.rule.value?.grid ?? null,
      box: view.editor.box.value,
      tints: tints.value,
      strokes: strokesOf(file),
    };
    const request = requestAnimationFrame(() => {
      painter.paint(scene);
      canvas.ariaBusy = String(scene.frame === null);
      if (scene.frame) viewport.onPainted();
    });
    return () => cancelAnimationFrame(request);
  });
}

function Scale({ file }: { file: Opened }) {
  const camera = file.viewport.camera.value;
  if (!camera) return null;
  const { shift, scale, screen } = camera;
  const cells = shift > 16 ? `2^${shift}` : digits(2 ** shift);
  const text =
    shift > 0 ? `1 px = ${cells} cells` : `1 cell = ${Math.round(scale / screen.ratio)} px`;
  return <span class={shift > 0 ? 'scale' : 'scale near'}>{text}</span>;
}

export function Picture({ file, children }: { file: Opened; children: ComponentChildren }) {
  const page = usePage();
  const { viewport } = file;
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(canvas);
  const handlers = useMemo(() => gestures(page, file), [viewport]);

  useLayoutEffect(() => viewport.watch(), [viewport]);
  useLayoutEffect(() => (canvas.current ? keepPainted(canvas.current, file) : undefined), [file]);
  useLayoutEffect(() => {
    const ratio = devicePixelRatio;
    const pixels = (length: number) => Math.round(length * ratio);
    if (width > 0 && height > 0)
      viewport.resize({ width: pixels(width), height: pixels(height), ratio });
  }, [viewport, width, height]);
  useLayoutEffect(() => {
    // A second reading leaves the focus on the control that asked for it.
    if (!document.activeElement?.closest('main')) rest(page);
  }, []);

  return (
    <div class={`picture to-${file.view.editor.tool.value ?? 'point'}`}>
      <canvas
        id="picture"
        ref={canvas}
        tabIndex={0}
        role="application"
        aria-label="Picture of the pattern. Arrow keys move the cursor."
        data-arrows="cells"
        {...handlers}
      />
      {children}
      <Legend file={file} />
      <div class="zoom">
        <Scale file={file} />
        <IconButton icon="minus" label="Zoom out" shortcut="-" onClick={() => viewport.zoom(-1)} />
        <IconButton icon="plus" label="Zoom in" shortcut="+" onClick={() => viewport.zoom(1)} />
        <IconButton icon="fit" label="Fit" shortcut="F" onClick={() => viewport.fit()} />
      </div>
    </div>
  );
}
