import { CsvError, type Options, parse } from 'csv-parse/sync';
import { sumBy } from 'lodash';
import { isHeader, refuseHeadless } from './columns';
import { refuseFile } from './refuseFile';

export interface CsvRecord {
  /** Where it begins. */
  line: number;
  cells: string[];
}

/** How many records may stand above the header. */
export const mostTitles = 20;

const delimiters = [',', ';', '\t', '|'];
const probedLength = 64 * 1024;
/** Excel's own hint, which gains separators when another program saves the file. */
const sepLine = /^"?sep=(.)"?[\t ,;]*(?=\n)/i;
const emptyRows = /^[\t ,;]+$/gm;
/** A row may begin with a number, a tag or a formula's error, and must not vanish as a comment. */
const dataLikeComment = /^ *(?=#(?![ #]).*[\t,;|])/gm;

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
  const readings = delimiters.map(delimiter =>
    parse(text.slice(0, probedLength), {
      ...options,
      delimiter,
      relax_quotes: true,
      skip_records_with_error: true,
      to: mostTitles + 1,
    }).map(cells => cells.map(clean)),
  );
  return (
    delimiters[readings.findIndex(records => records.some(isHeader))] ??
    refuseHeadless(readings.flat())
  );
}

/** An export puts an apostrophe before what a spreadsheet would take for a formula. */
function clean(cell: string): string {
  return cell.trim().replace(/^'/, '').trim();
}
