import { campaignLimits } from '@slipway/plugin-cluster-common';
import fc from 'fast-check';
import { Readable } from 'node:stream';
import { toCsv } from '../../../http/csv';
import { FindingsError } from '../../../http/FindingsError';
import { clusterColumns } from '../../../inventory/csvColumns';
import { readOwnerRows } from './readOwnerRows';

const shop = { target: 'east', name: 'shop', owner: 'team-a' };
const header = 'cluster,owner,environment\n';

it.each<[string, string, number]>([
  ['a clean file', 'cluster,owner\neast/shop,team-a\n', 2],
  ['a BOM and CRLF', '\ufeffcluster,owner\r\neast/shop,team-a\r\n', 2],
  ['old Mac line ends', 'cluster,owner\reast/shop,team-a', 2],
  ["Excel's hint", 'sep=:\ncluster:owner\neast/shop:team-a', 3],
  ['a hint that was saved again', '"sep=;";\nname;team\neast/shop;team-a', 3],
  ['other headings', 'Owned by;Project;Shoot_Name\nteam-a;East;SHOP', 2],
  ['padding', ' cluster , owner \n "east/shop" ,\u00a0team-a\u200b', 2],
  ['titles', 'Owners, May\n,,\ntarget,name,owner\neast,shop,team-a', 4],
  ['comments', '# a "b, c\n#\nname,owner\n"# d, e",\neast/shop,team-a', 5],
  ['a numbered column', '#,name,owner\n1,east/shop,team-a', 2],
  ['empty cells left off', 'name,owner,env,notes\neast/shop,team-a', 2],
  ['separators added', 'name,owner\neast/shop,team-a,,', 2],
  ['a second header', 'name,owner\nname,owner\neast/shop,team-a', 3],
  ["the catalog's name", 'name,owner\nresource:east/shop,team-a', 2],
  ['formula guards', "name,owner\n'east/shop,'team-a", 2],
  ['Latin-1 in a note', 'name,owner,note\neast/shop,team-a,caf\ufffd', 2],
])('reads %s', (_, text, line) => {
  expect(readOwnerRows(text)).toEqual([{ line, ...shop }]);
});

it("reads the Clusters page's export", async () => {
  const cluster = {
    ...shop,
    environment: 'production',
    status: { message: '=1, "two"\nthree' },
  };
  const pages = Readable.from([[cluster, { ...cluster, name: '-1' }]]);
  const parts = await Readable.from(toCsv(clusterColumns, pages)).toArray();
  expect(readOwnerRows(parts.join(''))).toEqual([
    { line: 2, ...shop, environment: 'production' },
    { line: 4, ...shop, name: '-1', environment: 'production' },
  ]);
});

it.each([
  [`${header},team-a,`, 'names no cluster'],
  [`${header}shop,,`, 'names no owner'],
  [`${header}shop,team-a,live`, '"live" is not an environment'],
  [`${header}shop,team-a,constructor`, 'is not an environment'],
  [`${header}shop,t\ufffdam,`, 'not UTF-8'],
  [`${header}shop,team-a,prod,more`, 'has 4 cells and the header has 3'],
  [`${header}shop;team-a;prod`, 'names no owner'],
  ['name,owner,note,env\nshop,team-a,prod', 'may have shifted'],
  [`${header}#REF!,team-a,`, 'may be a comment or a row'],
  ['tag,name,owner\n#urgent,shop,team-a', 'may be a comment or a row'],
  ['target,name,owner\nwest,east/shop,team-a', 'two targets'],
  [`blog,team-a,\n${header}`, 'above the header in line 2'],
])('keeps the row of %j, with a fault', (text, fault) => {
  expect(readOwnerRows(text)).toMatchObject([
    { fault: expect.stringContaining(fault) },
  ]);
});

it.each([
  ['nothing', ' \n', 'has no header'],
  ['rows alone', 'shop,team-a', 'has no header'],
  ['no owners', 'cluster;contact\nshop;x', 'has no owner column'],
  ['no clusters', 'id\towner\n1\tx', 'has no cluster column'],
  ['a header alone', `\n${header},,`, 'no row below its header in line 2'],
  ['two owner columns', 'name,Owner,Team\na,b,c', '"Owner" and "Team"'],
  ['an open quote', `${header}a,b,\nc,"d,\ne,f,`, 'after line 2 is never'],
  ['a stray quote', `${header}a,b,\nc,d"e,`, 'Line 3 has a quote'],
  ['UTF-16', Buffer.from(header, 'utf16le').toString(), 'CSV UTF-8'],
  ['too many bytes', 'é'.repeat(campaignLimits.csvBytes / 2 + 1), '8 MB'],
])('refuses a file of %s', (_, text, cause) => {
  expect(() => readOwnerRows(text)).toThrow(cause);
});

it('takes as many rows as a campaign has members, and not one more', () => {
  const full = header + 'shop,team-a,\n'.repeat(campaignLimits.members);
  expect(readOwnerRows(full)).toHaveLength(campaignLimits.members);
  expect(() => readOwnerRows(`${full}a,b,`)).toThrow('more than 20,000 rows');
});

it('reads the same rows, at their lines, however the file is saved', () => {
  const word = fc.stringMatching(/^x[a-z0-9-]{0,6}$/);
  const row = fc.record({
    target: word,
    name: word,
    owner: word,
    environment: fc.constantFrom('', 'staging', 'production'),
    notes: fc
      .string({ unit: fc.constantFrom(...'a#\'",;|\t\n é😀'), maxLength: 8 })
      .map(text => `n${text}`),
    gap: fc.constantFrom([], [''], ['  '], ['# a, "b'], [',;\t']),
  });
  const all = ['target', 'name', 'owner', 'environment', 'notes'];
  const style = fc.record({
    order: fc.shuffledSubarray(all, { minLength: all.length }),
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    bom: fc.constantFrom('', '\ufeff'),
    hints: fc.boolean(),
    quotesAll: fc.boolean(),
    shouts: fc.boolean(),
  });

  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), style, (rows, saved) => {
      const { order, delimiter } = saved;
      const join = (cells: string[]) =>
        cells
          .map(cell =>
            saved.quotesAll || /["\n]/.test(cell) || cell.includes(delimiter)
              ? `"${cell.replaceAll('"', '""')}"`
              : cell,
          )
          .join(delimiter);
      const lines = [
        ...(saved.hints ? [`sep=${delimiter}`] : []),
        join(order.map(each => (saved.shouts ? each.toUpperCase() : each))),
      ];
      const expected = rows.map(each => {
        const line = lines.push(...each.gap) + 1;
        lines.push(...join(order.map(column => each[column])).split('\n'));
        const { target, name, owner, environment } = each;
        return {
          line,
          target,
          name,
          owner,
          environment: environment || undefined,
        };
      });
      expect(readOwnerRows(saved.bom + lines.join(saved.lineEnd))).toEqual(
        expected,
      );
    }),
    { seed: 8, numRuns: 300 },
  );
});

it('never loses or moves the last row, whatever stands before it', () => {
  const noise = fc.string({
    unit: fc.constantFrom(...'ab/#\'",;\t\r\n \ufeff\u2028'),
    maxLength: 30,
  });
  fc.assert(
    fc.property(noise, text => {
      const file = `${header}${text}\neast/shop,team-a,`;
      const line = file.replaceAll('\ufeff', '').split(/\r\n?|\n/).length;
      let last;
      try {
        last = readOwnerRows(file).at(-1);
      } catch (failure) {
        last = failure instanceof FindingsError && failure.findings[0].code;
      }
      const allowed = text.includes('"') ? ['csv-quote'] : [];
      expect([{ line, ...shop }, ...allowed]).toContainEqual(last);
    }),
    { seed: 8, numRuns: 500 },
  );
});
