// Were a command to fail to load, Node's own exit code would read as tampering.
process.on('uncaughtException', error => {
  console.error(error);
  process.exit(2);
});

/** @param {'verifyAudit' | 'recoverSecrets'} name */
module.exports = async function run(name) {
  const command = require('@slipway/plugin-cluster-backend/commands')[name];
  const { exitCode, message } = await command(process.argv.slice(2));
  (exitCode === 2 ? console.error : console.log)(message);
  process.exitCode = exitCode;
};
