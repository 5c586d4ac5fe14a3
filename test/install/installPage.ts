import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCodeBlocks } from '../system/harness/codeBlocks';
import type { StockApp } from './StockApp';

/** Hunks are parted by a line of `…`, and found by their unchanged lines, however those are indented. */
function applyDiff(text: string, diff: string): string {
  const lines = text.split('\n');
  for (const hunk of diff.trimEnd().split(/^ *…\n/m)) {
    const side = (omitted: string) =>
      hunk
        .split('\n')
        .filter(line => line && !line.startsWith(omitted))
        .map(line => line.slice(1));
    const before = side('+').map(line => line.trim());
    const [start, ...others] = [...lines.keys()].filter(first =>
      before.every((line, index) => lines[first + index]?.trim() === line),
    );
    // One with no such lines goes at the top.
    if (start === undefined || (before.length > 0 && others.length > 0)) {
      throw new Error(
        `The app must have these lines once:\n${before.join('\n')}`,
      );
    }
    lines.splice(start, before.length, ...side('-'));
  }
  return lines.join('\n');
}

/** Runs each command of the install page, and makes each edit, less those under the one heading. */
export async function followInstallPage(
  app: StockApp,
  { except }: { except: string },
): Promise<void> {
  const blocks = readCodeBlocks('docs/install.md');
  if (!blocks.some(({ heading }) => heading === except)) {
    throw new Error(`The install page has no section "${except}".`);
  }
  for (const { heading, language, title, text } of blocks) {
    const file = join(app.folder, title ?? '');
    if (heading === except) {
      continue;
    } else if (language === 'sh') {
      await app.shell(text);
    } else if (language === 'diff') {
      writeFileSync(file, applyDiff(readFileSync(file, 'utf8'), text));
    } else {
      writeFileSync(file, text);
    }
  }
}
