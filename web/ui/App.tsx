import { signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { type Collection, collection } from '../state/collection';
import { cancelOpening, failure, loading, opened } from '../state/document';
import { openChosen } from '../state/intake';
import { dialog } from '../state/panels';
import { attempt, toast } from '../state/tasks';
import { Button, Dialog, Remark } from './controls';
import { Explorer } from './Explorer';
import { Gallery } from './Gallery';
import { filePath, Header } from './Header';
import { Keys } from './keys';
import { Reference } from './Reference';
import { Save } from './Save';
import { Status } from './Status';
import { Welcome } from './Welcome';
import { inert } from '../words';

/** Whether something is being dragged over the page. */
export const dragging = signal(false);

function Progress() {
  if (!loading.value) return null;
  const { path, done } = loading.value;
  return (
    <section class="progress soon" aria-label="Opening">
      <p>Reading {inert(path)}…</p>
      <progress aria-label="Progress" {...(done === undefined ? {} : { value: done })} />
      <Button icon="close" label="Cancel" onClick={cancelOpening} />
    </section>
  );
}

/** The gallery stays laid out under a file that it opened, and so keeps its place and focus. */
function Shelf({ files, covered }: { files: Collection; covered: boolean }) {
  const lastFocus = useRef<HTMLElement | null>(null);
  useLayoutEffect(() => {
    if (!covered) lastFocus.current?.focus({ preventScroll: true });
  }, [covered]);
  return (
    <div
      class="gallery"
      role={covered ? undefined : 'main'}
      inert={covered}
      onFocusIn={({ target }) => (lastFocus.current = target as HTMLElement)}
    >
      <Gallery collection={files} />
    </div>
  );
}

function Screen() {
  const [file, files, hasFile] = [opened.value, collection.value, filePath() !== undefined];
  return (
    <div class="screen">
      {files && <Shelf key={files} files={files} covered={hasFile} />}
      {file && <Explorer key={file.source} file={file} />}
      {failure.value && (
        <main class="refusal">
          <div role="alert">
            <Remark severity="error">{failure.value.message}</Remark>
          </div>
        </main>
      )}
      {!files && !hasFile && <Welcome />}
      <Progress />
    </div>
  );
}

function Dialogs() {
  const onClose = () => (dialog.value = null);
  switch (dialog.value) {
    case 'save':
      return opened.value && <Save key={opened.value} file={opened.value} onClose={onClose} />;
    case 'keys':
      return <Keys onClose={onClose} />;
    case 'formats':
      return (
        <Dialog wide title="Formats" onClose={onClose}>
          <Reference />
        </Dialog>
      );
    case null:
      return null;
  }
}

function onChosen({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
  if (input.files?.length) attempt(openChosen([...input.files]), 'Cannot open that');
  input.value = '';
}

function Toast() {
  const message = toast.value;
  return (
    <aside class="toast" aria-label="Messages" aria-live="polite">
      {message && <p class={message.failed ? 'failed' : undefined}>{message.text}</p>}
    </aside>
  );
}

function Title() {
  const title = filePath() ?? collection.value?.title;
  useEffect(() => {
    document.title = title === undefined ? 'lifscope' : `${inert(title)} · lifscope`;
  }, [title]);
  return null;
}

export function App() {
  return (
    <>
      <Title />
      <Header />
      <Screen />
      {opened.value && <Status file={opened.value} />}
      <Dialogs />
      <Toast />
      {dragging.value && <div class="drop-veil">Drop to open</div>}
      <input id="file-input" type="file" multiple hidden onChange={onChosen} />
      <input
        id="folder-input"
        type="file"
        hidden
        onChange={onChosen}
        {...{ webkitdirectory: true }}
      />
    </>
  );
}
