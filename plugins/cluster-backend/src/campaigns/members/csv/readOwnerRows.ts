import {
  campaignLimits,
  type Environment,
} from '@slipway/plugin-cluster-common';
import { findLastIndex, isEqual, truncate } from 'lodash';
import { quote } from '../quote';
import {
  type Column,
  type Columns,
  columnsOf,
  isHeader,
  refuseHeadless,
} from './columns';
import { type CsvRecord, mostTitles, readRecords } from './readRecords';
import { refuseFile } from './refuseFile';

export interface OwnerRow {
  line: number;
  /** Empty for a bare name. */
  target: string;
  name: string;
  /** As it is written. */
  owner: string;
  environment?: Environment;
  /** Why the row cannot be used. */
  fault?: string;
}

const environments = new Map<string, Environment>([
  ['development', 'development'],
  ['dev', 'development'],
  ['staging', 'staging'],
  ['stage', 'staging'],
  ['production', 'production'],
  ['prod', 'production'],
]);

/** Leaves room for titles, and for the notes and quoted empty rows that are dropped. */
const mostRecords = 2 * campaignLimits.members;

/** Reads a spreadsheet's list of clusters and owners. A row that it cannot be sure of has a fault. */
export function readOwnerRows(text: string): OwnerRow[] {
  assertText(text);
  const records = readRecords(text, mostRecords);
  const top = records.slice(0, mostTitles + 1);
  const header =
    top.find(({ cells }) => isHeader(cells)) ??
    refuseHeadless(top.map(({ cells }) => cells));
  const columns = columnsOf(header);

  const rows = records.filter(record => isRow(record, header, columns));
  if (rows.length > campaignLimits.members || records.length === mostRecords) {
    refuseFile(
      'too-many-members',
      `The file has more than ${campaignLimits.members.toLocaleString('en')} rows, the most that a campaign takes. Split it.`,
    );
  }
  if (rows.length === 0) {
    refuseFile(
      'no-members',
      `The file has no row below its header in line ${header.line}.`,
    );
  }
  return rows.map(record => {
    const row = readRow(record, columns);
    const fault = faultOfShape(record, header, columns);
    return fault ? { ...row, fault } : row;
  });
}

function assertText(text: string): void {
  if (Buffer.byteLength(text) > campaignLimits.csvBytes) {
    refuseFile(
      'too-large',
      `The file is over the limit of ${campaignLimits.csvBytes / 1024 / 1024} MB.`,
    );
  }
  if (text.includes('\0')) {
    refuseFile(
      'not-text',
      'The file is UTF-16, or a workbook, and not UTF-8 text. Save it as "CSV UTF-8".',
    );
  }
}

/** Neither empty, nor a title, nor a comment that a spreadsheet has quoted, nor the header. */
function isRow(
  { line, cells }: CsvRecord,
  header: CsvRecord,
  { name = 0, owner = 0 }: Columns,
): boolean {
  // A sort can take the header along, and leave rows above it.
  if (line < header.line) return Boolean(cells[name] && cells[owner]);
  const filled = cells.filter(Boolean).length;
  const isNote = filled === 1 && cells[0].startsWith('#');
  return filled > 0 && !isNote && !isEqual(cells, header.cells);
}

function faultOfShape(
  { line, cells }: CsvRecord,
  header: CsvRecord,
  columns: Columns,
): string | undefined {
  if (line < header.line) {
    return `It stands above the header in line ${header.line}.`;
  }
  if (cells[0].startsWith('#')) {
    return `It begins with ${quote(cells[0])}, and so may be a comment or a row. Take out the # or the line.`;
  }
  // Empty cells may be left off the end. A last cell that nothing checks could be one that slid left.
  const read = Object.values(columns);
  const last = cells.length - 1;
  const isShort = last < Math.max(...read) && !read.includes(last);
  return isShort || findLastIndex(cells, Boolean) >= header.cells.length
    ? `It has ${cells.length} ${cells.length === 1 ? 'cell' : 'cells'} and the header has ${header.cells.length}, so its columns may have shifted.`
    : undefined;
}

function readRow({ line, cells }: CsvRecord, columns: Columns): OwnerRow {
  const cellOf = (column: Column): string =>
    truncate(cells[columns[column] ?? -1], { length: 253 });
  const ownTarget = cellOf('target').toLowerCase();
  const [, target = ownTarget, name] =
    /^(?:(?:resource:)?([^/]+)\/)?(.*)$/s.exec(cellOf('name').toLowerCase())!;
  const owner = cellOf('owner');
  const stage = cellOf('environment');
  const environment = environments.get(stage.toLowerCase());

  const fault = [
    `${target}${name}${owner}${stage}`.includes('\uFFFD') &&
      'It has a character that is not UTF-8. Save the file as "CSV UTF-8".',
    !name && 'It names no cluster.',
    ownTarget &&
      ownTarget !== target &&
      `It names two targets, ${quote(ownTarget)} and ${quote(target)}.`,
    !owner && 'It names no owner.',
    stage &&
      !environment &&
      `${quote(stage)} is not an environment. Use development, staging or production.`,
  ].find(Boolean);
  return {
    line,
    target,
    name,
    owner,
    ...(environment && { environment }),
    ...(fault && { fault }),
  };
}
