/** The page's entry: it renders the interface and listens to what concerns the whole window. */
import { effect } from '@preact/signals';
import { render } from 'preact';
import { collection } from './state/collection';
import { closeFile, listFormats } from './state/document';
import { openEmbedded, openTransfer } from './state/intake';
import { dialog } from './state/panels';
import { attempt } from './state/tasks';
import './styles/index.css';
import { App, dragging } from './ui/App';
import { filePath } from './ui/Header';
import { onKeyDown } from './ui/keys';

function take(event: Event, transfer: DataTransfer | null): void {
  event.preventDefault();
  dialog.value = null;
  if (transfer) attempt(openTransfer(transfer), 'Cannot open that');
}

function listen(): void {
  let isOwnDrag = false;
  addEventListener('dragstart', () => (isOwnDrag = true));
  addEventListener('dragend', () => (isOwnDrag = false));
  addEventListener('dragover', (event) => {
    if (isOwnDrag) return;
    event.preventDefault();
    dragging.value = true;
  });
  addEventListener('dragleave', (event) => (dragging.value &&= event.relatedTarget !== null));
  addEventListener('drop', (event) => {
    dragging.value = false;
    if (!isOwnDrag) take(event, event.dataTransfer);
  });
  addEventListener('paste', (event) => {
    if (!(event.target instanceof HTMLInputElement)) take(event, event.clipboardData);
  });
  addEventListener('keydown', onKeyDown);
}

/** The browser's Back leads from a file to the gallery that it came from. */
function followHistory(): void {
  effect(() => {
    if (collection.value && filePath() !== undefined && history.state !== 'file')
      history.pushState('file', '');
  });
  addEventListener('popstate', () => {
    if (collection.value && history.state !== 'file') closeFile();
  });
}

attempt(listFormats(), 'This browser cannot run lifscope');

// Embedded files follow this script.
addEventListener('DOMContentLoaded', () => {
  attempt(openEmbedded(), 'Cannot open the files in this page');
  render(<App />, document.getElementById('app') ?? document.body);
  listen();
  followHistory();
});
