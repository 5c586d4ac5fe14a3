import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { repository } from '../system/harness/folders';
import { describeActions } from './actions';
import { describeExports, packageFolders } from './api';
import { describeConfig } from './config';
import { describeHttp } from './openApi';

/** What Slipway promises, by the file that records it. */
const reports: Record<string, () => string | Promise<string>> = {
  'docs/reference/actions.md': describeActions,
  'docs/reference/config.md': describeConfig,
  'plugins/cluster-backend/openapi.yaml': describeHttp,
  ...Object.fromEntries(
    packageFolders.map(folder => [
      `${folder}/report.api.md`,
      () => describeExports(folder),
    ]),
  ),
};

async function main(onlyCheck: boolean): Promise<void> {
  for (const [path, describe] of Object.entries(reports)) {
    const filepath = join(repository, path);
    const text = await format(await describe(), {
      ...(await resolveConfig(filepath)),
      filepath,
    });
    if (!onlyCheck) {
      await writeFile(filepath, text);
    } else if (text !== (await readFile(filepath, 'utf8'))) {
      console.error(
        `${path} is out of date. If the change is meant, and breaks nobody, run \`npm run reports\` and commit it.`,
      );
      process.exitCode = 1;
    }
  }
}

main(process.argv.includes('--check')).catch(error => {
  console.error(error);
  process.exitCode = 1;
});
