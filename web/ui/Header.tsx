import { collection } from '../state/collection';
import { closeFile, failure, formatTitle, loading, type Opened, opened } from '../state/document';
import { showCollection } from '../state/intake';
import { dialog } from '../state/panels';
import { dark } from '../state/theme';
import { Button, IconButton, Logo } from './controls';
import { chooseFile, copy } from './keys';
import { counted, inert } from '../words';

/** The path of the file that is open, on its way, or that failed to open. */
export const filePath = () => (opened.value?.source ?? loading.value ?? failure.value)?.path;

function subtitle({ facts }: Opened): string {
  const kind = facts.format === null ? 'Not read' : `Life pattern (${formatTitle(facts.format)})`;
  return `${kind} · ${counted(facts.size, 'byte')}`;
}

export function Header() {
  const [file, path] = [opened.value, filePath()];
  const title = path ?? collection.value?.title;
  return (
    <header class="top">
      {collection.value && path !== undefined ? (
        <Button icon="back" label="Gallery" onClick={closeFile} />
      ) : (
        <button type="button" class="home" title="Start again" onClick={() => showCollection(null)}>
          <Logo />
          <span class={title === undefined ? undefined : 'optional'}>lifscope</span>
        </button>
      )}
      <div class="titles">
        {title !== undefined && <h1 title={inert(title)}>{inert(title)}</h1>}
        {file && <p>{subtitle(file)}</p>}
      </div>
      {title !== undefined && <Button icon="open" label="Open" shortcut="O" onClick={chooseFile} />}
      {file && file.facts.status !== 'refused' && (
        <>
          <Button icon="copy" label="Copy as RLE" shortcut="C" onClick={() => copy(file)} />
          <Button
            icon="save"
            label="Save as"
            shortcut="S"
            onClick={() => (dialog.value = 'save')}
          />
        </>
      )}
      <div class="extras">
        <IconButton icon="keys" label="Keys" shortcut="?" onClick={() => (dialog.value = 'keys')} />
        <IconButton
          icon="theme"
          label={dark.value ? 'Light colours' : 'Dark colours'}
          onClick={() => (dark.value = !dark.value)}
        />
      </div>
    </header>
  );
}
