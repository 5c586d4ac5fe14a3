import {
  Extractor,
  ExtractorConfig,
  ExtractorLogLevel,
} from '@microsoft/api-extractor';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { makeTemporaryFolder, repository } from '../system/harness/folders';
import { inOrder } from './inOrder';

export const packageFolders = [
  'plugins/catalog-module',
  'plugins/cluster-backend',
  'plugins/cluster-common',
  'plugins/cluster-frontend',
  'plugins/scaffolder-actions',
];

const typesOf = (folder: string): string =>
  join(repository, 'dist-types', folder, 'src/index.d.ts');

const { None, Error: Fault } = ExtractorLogLevel;

/** The package's main entry point, from the declarations that `tsc` has written. */
export function describeExports(folder: string): string {
  const scratch = makeTemporaryFolder('report');
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(repository, folder, 'package.json'),
    configObject: {
      projectFolder: join(repository, folder),
      mainEntryPointFilePath: typesOf(folder),
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          files: [typesOf(folder)],
          compilerOptions: {
            module: 'esnext',
            moduleResolution: 'bundler',
            target: 'esnext',
            skipLibCheck: true,
            types: [],
          },
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: 'report',
        reportFolder: scratch,
        reportTempFolder: scratch,
        includeForgottenExports: true,
      },
      messages: {
        extractorMessageReporting: {
          default: { logLevel: None },
          'ae-missing-release-tag': { logLevel: Fault },
        },
      },
    },
  });
  try {
    const { succeeded } = Extractor.invoke(config, {
      localBuild: true,
      messageCallback(message) {
        message.handled = message.logLevel !== Fault;
      },
    });
    if (!succeeded) {
      throw new Error(`The exports of ${folder} have faults.`);
    }
    return readFileSync(join(scratch, 'report.api.md'), 'utf8').replace(
      /(?<=```ts\n).*(?=```)/s,
      inOrder,
    );
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
