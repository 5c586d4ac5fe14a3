module.exports = {
  extends: ['eslint:recommended'],
  env: { node: true, es2023: true },
  parserOptions: { sourceType: 'module' },
};
