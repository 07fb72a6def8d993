/** The gallery as CSV, in the columns and manner of `lifscope info --csv`. */
import { hex } from '../words';
import type { Entry } from './collection';

const HEADER =
  'path,status,format,size,name,author,rule,population,alive,x,y,width,height,density,notes';

/** What a spreadsheet would take for a formula or a date. */
const ACTIVE = /^ *[=+\-@]|^(?=.*\d)(?=.*\D)[\d\-/.:eE]+$/;

function field(value: string | number | bigint | null | undefined): string {
  if (typeof value !== 'string') return String(value ?? '');
  const escape = (control: string) => `\\x${hex(control.charCodeAt(0))}`;
  const text = (ACTIVE.test(value) ? "'" : '') + value.replace(/\p{Cc}/gu, escape);
  return /[,";]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function row({ path, facts }: Entry): string {
  const { status, format, size, name, author, rule, population, alive, box, density } = facts;
  const notes = facts.notes.map(({ severity, message }) => `${severity}: ${message}`).join(' ');
  const cells = status === 'refused' ? [null, null] : [population, alive ?? population];
  const place = [box?.x, box?.y, box?.width, box?.height, density];
  return [path, status, format, size, name, author, rule, ...cells, ...place, notes]
    .map(field)
    .join();
}

export function toCsv(entries: Entry[]): Blob {
  const lines = [HEADER, ...entries.map(row), ''];
  return new Blob(['\ufeff', lines.join('\r\n')], { type: 'text/csv' });
}
