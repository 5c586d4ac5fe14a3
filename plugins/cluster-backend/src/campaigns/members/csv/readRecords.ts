import { CsvError, type Options, parse } from 'csv-parse/sync';
import { sumBy } from 'lodash';
import { isHeader } from './columns';
import { refuseFile } from './refuseFile';

export interface CsvRecord {
  /** Where it begins. */
  line: number;
  cells: string[];
}

/** How many records may stand above the header. */
export const mostTitles = 20;

const delimiters = [',', ';', '\t'];
const probedLength = 64 * 1024;
/** Excel's own hint, which gains separators when another program saves the file. */
const sepLine = /^"?sep=(.)"?[\t ,;]*(?=\n)/i;
const emptyRows = /^[\t ,;]+$/gm;
/** A numbering, a ticket or a formula's error, which must not vanish as a comment. */
const dataLikeComment = /^(?=#(?:[\d\t,;]|N\/A|[A-Z/0]{1,12}[!?]))/gm;

const options: Options = {
  comment: '#',
  comment_no_infix: true,
  relax_column_count: true,
  skip_empty_lines: true,
  trim: true,
};

/** At most `limit` records, without comment lines and empty rows. */
export function readRecords(file: string, limit: number): CsvRecord[] {
  // Format characters, such as the BOM and zero-width spaces, cannot be seen and so cannot be meant.
  const plain = file.replace(/\p{Cf}/gu, '').replace(/\r\n?/g, '\n');
  const text = plain
    .replace(sepLine, '')
    .replace(emptyRows, '')
    .replace(dataLikeComment, "'");
  const delimiter = sepLine.exec(plain)?.[1] ?? findDelimiter(text);

  const records: CsvRecord[] = [];
  let lastLine = 0;
  try {
    parse(text, {
      ...options,
      delimiter,
      to: limit,
      on_record: (cells, { lines }) => {
        const breaks = sumBy(cells, cell => cell.split('\n').length - 1);
        records.push({ line: lines - breaks, cells: cells.map(clean) });
        lastLine = lines;
        return null;
      },
    });
  } catch (failure) {
    if (!(failure instanceof CsvError)) throw failure;
    refuseFile(
      'csv-quote',
      failure.code === 'CSV_QUOTE_NOT_CLOSED'
        ? `A quote in the first row after line ${lastLine} is never closed.`
        : `Line ${failure.lines} has a quote inside a cell, or a line above it leaves one open. Put the whole cell in quotes, and double those inside it.`,
    );
  }
  return records;
}

/** The one with which the file has a header. */
function findDelimiter(text: string): string {
  const hasHeader = (delimiter: string): boolean =>
    parse(text.slice(0, probedLength), {
      ...options,
      delimiter,
      relax_quotes: true,
      skip_records_with_error: true,
      to: mostTitles + 1,
    }).some(cells => isHeader(cells.map(clean)));
  return delimiters.find(hasHeader) ?? refuseHeadless();
}

export function refuseHeadless(): never {
  return refuseFile(
    'csv-no-header',
    'The file has no header. Make line 1 name a cluster column and an owner column, as in "cluster,owner", with commas, semicolons or tabs between them.',
  );
}

/** An export puts an apostrophe before what a spreadsheet would take for a formula. */
function clean(cell: string): string {
  return cell.trim().replace(/^'/, '').trim();
}
