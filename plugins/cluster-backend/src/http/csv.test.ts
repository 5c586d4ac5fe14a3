import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { Readable } from 'node:stream';
import { toCsv } from './csv';

async function csvOf(texts: string[]) {
  const columns = { Text: (text: string) => text, Number: () => 1 };
  const lines = Readable.from(toCsv(columns, Readable.from([texts])));
  return (await lines.toArray()).join('');
}

const cellsOf = (csv: string) =>
  parse(csv, { bom: true, from: 2 }).map(([cell]) => cell);

describe('a CSV file', () => {
  it('has a BOM, a header and CRLF, even without rows', async () => {
    expect(await csvOf([])).toBe('\ufeff"Text","Number"\r\n');
  });

  it.each([
    '=1+1',
    '+1',
    '-1',
    '@SUM(A1)',
    '\t=1',
    '\r=1',
    '\n=1',
    '  @A',
    '＝1',
  ])('keeps %j from being a formula', async text => {
    expect(cellsOf(await csvOf([text]))).toEqual([`'${text}`]);
  });

  it('keeps any other text as it is, in one cell', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.string({ unit: fc.constantFrom(...'a=",;\r\n é😀') })),
        async tails => {
          const texts = tails.map(tail => `x${tail}`);
          expect(cellsOf(await csvOf(texts))).toEqual(texts);
        },
      ),
      { seed: 4, numRuns: 50 },
    ));

  it.each(['x', '😀'])(
    'marks a cell of %s that Excel could not hold as cut short',
    async character => {
      const [cell] = cellsOf(await csvOf([character.repeat(40_000)]));
      expect(cell.length).toBeLessThan(32_767);
      expect(cell).toMatch(/ \[cut short\]$/);
    },
  );
});
