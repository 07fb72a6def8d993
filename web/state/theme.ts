/** Light or dark: as the system has it, until the user chooses. */
import { signal } from '@preact/signals';

const system = matchMedia('(prefers-color-scheme: dark)');

export const dark = signal(system.matches);

system.addEventListener('change', () => (dark.value = system.matches));
dark.subscribe((isDark) => (document.documentElement.dataset.theme = isDark ? 'dark' : 'light'));
