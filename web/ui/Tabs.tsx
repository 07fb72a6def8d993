import type { Opened } from '../state/document';
import { type Tab, tab, topic } from '../state/panels';
import { onKeys } from './hooks';
import { Lines } from './Lines';
import { Notes } from './Notes';
import { Readings } from './Readings';
import { Reference } from './Reference';
import { Text } from './Text';

const TABS: [Tab, string][] = [
  ['text', 'Text'],
  ['lines', 'Lines'],
  ['notes', 'Notes'],
  ['readings', 'Read as'],
  ['about', 'About this format'],
];

/** The focus brings the tab into view, which on a phone is far below. */
export function showTab(name: Tab): void {
  tab.value = name;
  topic.value = null;
  document.getElementById(`tab-${name}`)?.focus();
}

function turn(by: number): void {
  const next = TABS.at((TABS.findIndex(([name]) => name === tab.value) + by) % TABS.length);
  if (next) showTab(next[0]);
}

export function Tabs({ file }: { file: Opened }) {
  const current = tab.value;
  const noteCount = file.facts.notes.length;
  return (
    <section class="tabs" aria-label="Views of the file">
      <div role="tablist" onKeyDown={onKeys({ ArrowLeft: -1, ArrowRight: 1 }, turn)}>
        {TABS.map(([name, title]) => (
          <button
            type="button"
            role="tab"
            id={`tab-${name}`}
            aria-controls="panel"
            aria-selected={name === current}
            tabIndex={name === current ? 0 : -1}
            onClick={() => showTab(name)}
          >
            {title}
            {name === 'notes' && noteCount > 0 && <span class="badge">{noteCount}</span>}
          </button>
        ))}
      </div>
      <div id="panel" role="tabpanel" aria-labelledby={`tab-${current}`}>
        {current === 'text' && <Text file={file} />}
        {current === 'lines' && <Lines file={file} />}
        {current === 'notes' && <Notes file={file} />}
        {current === 'readings' && <Readings file={file} />}
        {current === 'about' && <Reference format={file.facts.format} />}
      </div>
    </section>
  );
}
