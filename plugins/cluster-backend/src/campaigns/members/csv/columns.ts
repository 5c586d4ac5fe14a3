import { quote } from '../quote';
import { refuseFile } from './refuseFile';

/** Without case, spaces and punctuation. */
const headings = {
  name: ['cluster', 'clustername', 'name', 'shoot', 'shootname'],
  target: ['target', 'targetname', 'project', 'projectname'],
  owner: [
    'owner',
    'ownergroup',
    'ownerteam',
    'ownedby',
    'team',
    'teamname',
    'group',
    'groupname',
  ],
  environment: ['environment', 'env', 'stage'],
};

export type Column = keyof typeof headings;

/** Where each column stands. */
export type Columns = Partial<Record<Column, number>>;

const columnByHeading = new Map(
  Object.entries(headings).flatMap(([column, words]) =>
    words.map(word => [word, column as Column]),
  ),
);

function columnOf(heading: string): Column | undefined {
  return columnByHeading.get(heading.toLowerCase().replace(/[\s_.:*-]/g, ''));
}

export function isHeader(cells: string[]): boolean {
  const columns = cells.map(columnOf);
  return columns.includes('name') && columns.includes('owner');
}

/** Names the missing column, if one of these records has the other. */
export function refuseHeadless(records: string[][]): never {
  const found = records.flat().map(columnOf);
  const [hasName, hasOwner] = [found.includes('name'), found.includes('owner')];
  const cause =
    hasName === hasOwner
      ? 'no header'
      : `no ${hasName ? 'owner' : 'cluster'} column`;
  return refuseFile(
    'csv-no-header',
    `The file has ${cause}. Make line 1 name a cluster column and an owner column, as in "cluster,owner", with commas, semicolons or tabs between them.`,
  );
}

export function columnsOf(header: { line: number; cells: string[] }): Columns {
  const { line, cells } = header;
  const columns: Columns = {};
  for (const [index, heading] of cells.entries()) {
    const column = columnOf(heading);
    if (!column) continue;
    const first = columns[column];
    if (first !== undefined) {
      refuseFile(
        'csv-column-twice',
        `Line ${line} has two columns for the ${column}: ${quote(cells[first])} and ${quote(heading)}. Remove or rename one.`,
      );
    }
    columns[column] = index;
  }
  return columns;
}
