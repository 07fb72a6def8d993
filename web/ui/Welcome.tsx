import { examples } from 'lifscope:content';
import { useEffect, useMemo } from 'preact/hooks';
import { openExample } from '../state/intake';
import { dialog } from '../state/panels';
import { attempt } from '../state/tasks';
import { Thumbnails } from '../state/thumbnails';
import { Button } from './controls';
import { chooseFile } from './keys';
import { Thumbnail } from './Thumbnail';

const SAMPLES = examples.map((example) => ({
  example,
  source: { path: example.name, load: () => Promise.resolve(example.packed) },
}));

export function Welcome() {
  const thumbnails = useMemo(() => new Thumbnails({}), []);
  useEffect(() => () => thumbnails.close(), []);
  return (
    <main class="welcome">
      <h1>See what is in a Life pattern file</h1>
      <p class="lead">
        lifscope shows the picture, the facts and the byte behind every cell of a Game of Life
        pattern. Nothing is uploaded: your files stay on this computer.
      </p>
      <div class="drop-zone">
        <p>Drop a file, a folder or a ZIP anywhere on this page, or paste a pattern.</p>
        <div>
          <Button primary icon="open" label="Choose files" shortcut="O" onClick={chooseFile} />
          <Button
            icon="folder"
            label="Choose a folder"
            onClick={() => document.getElementById('folder-input')?.click()}
          />
        </div>
      </div>
      <h2>Or try an example</h2>
      <ul class="examples">
        {SAMPLES.map(({ example, source }) => (
          <li>
            <button type="button" class="card" onClick={() => attempt(openExample(example))}>
              <Thumbnail thumbnails={thumbnails} source={source} />
              <span class="card-title">{example.name}</span>
            </button>
          </li>
        ))}
      </ul>
      <button type="button" class="link" onClick={() => (dialog.value = 'formats')}>
        Read about the formats
      </button>
    </main>
  );
}
