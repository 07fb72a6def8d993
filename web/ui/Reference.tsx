import { references } from 'lifscope:content';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatTitle } from '../state/document';
import { openExample } from '../state/intake';
import { dialog, tab, topic } from '../state/panels';
import { attempt } from '../state/tasks';

/** The reference page of a format. Its HTML is made from docs/formats when the page is built. */
export function Reference({ format }: { format?: string | null }) {
  const wanted = topic.value ?? format;
  const page = references.find(({ name }) => name === wanted) ?? references[0];
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => scroller.current?.scrollTo(0, 0), [page]);
  if (!page) return null;

  const follow = (event: MouseEvent) => {
    const control = (event.target as Element).closest<HTMLElement>('[data-topic], [data-example]');
    if (!control) return;
    const example = page.examples[Number(control.dataset.example)];
    if (example) {
      dialog.value = null;
      tab.value = 'lines';
      attempt(openExample(example));
    } else {
      topic.value = control.dataset.topic ?? null;
      if (control.closest('article')) scroller.current?.focus();
    }
  };
  return (
    <div class="reference" ref={scroller} tabIndex={0} onClick={follow}>
      <nav aria-label="Formats">
        {references.map(({ name }) => (
          <button type="button" class="chip" data-topic={name} aria-current={name === page.name}>
            {formatTitle(name)}
          </button>
        ))}
      </nav>
      <article dangerouslySetInnerHTML={{ __html: page.html }} />
    </div>
  );
}
