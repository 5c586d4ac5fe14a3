const { readdirSync } = require('node:fs');

const src = `${__dirname}/src`;
const providers = readdirSync(`${src}/providers`, { withFileTypes: true })
  .filter(entry => entry.isDirectory() && entry.name !== 'shared')
  .map(entry => entry.name);
const features = readdirSync(src, { withFileTypes: true })
  .filter(entry => entry.isDirectory() && entry.name !== 'providers')
  .map(entry => entry.name);

const zones = [
  ...[...providers, 'shared'].map(folder => ({
    target: `${src}/providers/${folder}`,
    from: src,
    except: [
      ...new Set([
        `./providers/${folder}`,
        './providers/shared',
        './providers/provider.ts',
        './connectors',
      ]),
    ],
    message:
      'A provider imports only the contract, providers/shared and the connectors.',
  })),
  {
    target: `${src}/connectors`,
    from: src,
    except: ['./connectors'],
    message: 'A connector knows nothing of providers or features.',
  },
  {
    target: features.map(feature => `${src}/${feature}`),
    from: providers.map(provider => `${src}/providers/${provider}`),
    message: 'No feature asks which provider it has.',
  },
];

module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  testRules: {
    'jest/expect-expect': [
      'error',
      {
        assertFunctionNames: [
          'expect',
          'world.clusterBecomes',
          'world.reaches',
        ],
      },
    ],
  },
  rules: { 'import/no-restricted-paths': ['error', { zones }] },
});
