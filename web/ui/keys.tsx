/** The keys that work anywhere on the page, and the dialog that lists them. */
import { type Opened, opened } from '../state/document';
import { copyAsRle } from '../state/output';
import { dialog } from '../state/panels';
import { attempt } from '../state/tasks';
import { Dialog } from './controls';

const focus = (id: string) => document.getElementById(id)?.focus();

export const chooseFile = () => document.getElementById('file-input')?.click();
export const copy = (file: Opened) => attempt(copyAsRle(file), 'Cannot copy as RLE');

const ANYWHERE: Record<string, () => void> = {
  '?': () => (dialog.value = 'keys'),
  '/': () => focus(opened.value ? 'go-to' : 'search'),
  g: () => focus('go-to'),
  o: chooseFile,
  escape: () => opened.value?.selection.pin(null),
};

const WITH_PATTERN: Record<string, (file: Opened) => void> = {
  enter: ({ run }) => run.toggle(),
  ' ': ({ run }) => run.step(),
  r: ({ run }) => run.reset(),
  '[': ({ run }) => run.changeSpeed(-1),
  ']': ({ run }) => run.changeSpeed(1),
  f: ({ viewport }) => viewport.fit(),
  '+': ({ viewport }) => viewport.zoom(1),
  '=': ({ viewport }) => viewport.zoom(1),
  '-': ({ viewport }) => viewport.zoom(-1),
  c: copy,
  s: () => (dialog.value = 'save'),
};

const ARROWS: Record<string, [number, number]> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};

const PAN_PIXELS = 100;

function arrow({ selection, viewport }: Opened, [dx, dy]: [number, number], pans: boolean): void {
  const stride = -PAN_PIXELS * devicePixelRatio;
  if (pans) viewport.move((camera) => camera.panned(dx * stride, dy * stride));
  else selection.moveCell(BigInt(dx), BigInt(dy));
}

function actionFor(event: KeyboardEvent, target: Element): (() => void) | undefined {
  const key = event.key.toLowerCase();
  const file = opened.value;
  if (ANYWHERE[key] || !file || file.facts.status === 'refused') return ANYWHERE[key];
  if ((key === 'enter' || key === ' ') && target.closest('button, a, .reference')) return undefined;
  const [action, direction] = [WITH_PATTERN[key], ARROWS[key]];
  if (direction && target.matches('body, [data-arrows]'))
    return () => arrow(file, direction, event.shiftKey);
  return action && (() => action(file));
}

export function onKeyDown(event: KeyboardEvent): void {
  const target = event.target as Element;
  // Some keyboards need AltGr for [ and ], and Windows reports that as Ctrl and Alt.
  const isChord =
    event.metaKey ||
    (event.ctrlKey && !event.altKey) ||
    (event.altKey && !/^[[\]]$/.test(event.key));
  if (event.key === 'Escape' && target.matches('.explorer input')) focus('picture');
  if (event.defaultPrevented || isChord || target.closest('input, select, dialog')) return;
  const action = actionFor(event, target);
  if (!action) return;
  event.preventDefault();
  action();
}

const LIST = [
  [['Enter'], 'Play or pause'],
  [['Space'], 'Step'],
  [['R'], 'Reset'],
  [['[', ']'], 'Slower, faster'],
  [['F'], 'Fit the picture'],
  [['+', '-'], 'Zoom in, out'],
  [['←', '↑', '↓', '→'], 'Move the cursor'],
  [['Shift', '←'], 'Pan the picture'],
  [['G'], 'Go to a cell or an offset'],
  [['Esc'], 'Clear the selection'],
  [['O'], 'Open a file'],
  [['C'], 'Copy as RLE'],
  [['S'], 'Save as'],
  [['/'], 'Search the gallery'],
] as const;

export function Keys({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <dl class="key-list">
        {LIST.map(([keys, action]) => (
          <div>
            <dt>
              {keys.map((key) => (
                <kbd>{key}</kbd>
              ))}
            </dt>
            <dd>{action}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
