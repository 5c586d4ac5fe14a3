module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  rules: {
    'jest/expect-expect': ['error', { assertFunctionNames: ['expect*'] }],
  },
  overrides: [
    // The harness waits by asserting, inside the tests that call it.
    { files: ['harness/*'], rules: { 'jest/no-standalone-expect': 'off' } },
  ],
});
