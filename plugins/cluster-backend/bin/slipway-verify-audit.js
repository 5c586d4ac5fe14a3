#!/usr/bin/env node
// Were the command to fail to load, Node's own exit code would read as tampering.
process.on('uncaughtException', error => {
  console.error(error);
  process.exit(2);
});

const { verifyAudit } = require('@slipway/plugin-cluster-backend/verify-audit');

verifyAudit(process.argv.slice(2)).then(({ exitCode, message }) => {
  (exitCode === 2 ? console.error : console.log)(message);
  process.exitCode = exitCode;
});
