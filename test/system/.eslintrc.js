module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  rules: {
    'jest/expect-expect': ['error', { assertFunctionNames: ['expect*'] }],
  },
  overrides: [
    // The harness and the replicas' set-up wait by asserting.
    {
      files: ['harness/*', 'gardener/replicas/{moments,credentials.cases}.ts'],
      rules: { 'jest/no-standalone-expect': 'off' },
    },
  ],
});
