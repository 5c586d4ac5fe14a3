import { stringify } from 'csv-stringify/sync';

/** By their headings, in order. */
export type Columns<Item> = Record<
  string,
  (item: Item) => string | number | undefined
>;

/** Excel holds 32,767 characters in a cell, and spills the rest into new rows. */
const cellLimit = 32_000;

/** A form that spreadsheets read as a time, which they do not with a `T` and a `Z`. */
export function timeCell(iso: string | undefined): string | undefined {
  return iso?.slice(0, 19).replace('T', ' ');
}

/** `escape_formulas` looks at the first character alone, and an import may trim the blanks before a formula. */
const formulaAfterBlanks = /^\s+[=+\-@＝＋－＠]/;

function textCell(text: string): string {
  const cell = formulaAfterBlanks.test(text) ? `'${text}` : text;
  return cell.length > cellLimit
    ? `${cell.slice(0, cellLimit)} [cut short]`
    : cell;
}

function lines(rows: (string | number | undefined)[][], bom = false): string {
  return stringify(rows, {
    bom,
    record_delimiter: 'windows',
    quoted_string: true,
    escape_formulas: true,
    cast: { string: textCell },
  });
}

export async function* toCsv<Item>(
  columns: Columns<Item>,
  batches: AsyncIterable<Item[]>,
): AsyncGenerator<string> {
  // Without the BOM, Excel reads the file in the computer's legacy code page.
  yield lines([Object.keys(columns)], true);
  const cells = Object.values(columns);
  for await (const items of batches) {
    yield lines(items.map(item => cells.map(cellOf => cellOf(item))));
  }
}
