// The stand-in for the rke program. It hands its arguments and its folder's files
// to the sandbox, which plays the nodes, and then does as it is told.
const { readdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { request } = require('node:http');
const { createInterface } = require('node:readline');

const [url, ...args] = process.argv.slice(2);
const files = Object.fromEntries(
  readdirSync('.', { withFileTypes: true })
    .filter(entry => entry.isFile())
    .map(({ name }) => [name, readFileSync(name, 'utf8')]),
);

process.exitCode = 1;
request(url, { method: 'POST' }, async response => {
  for await (const line of createInterface({ input: response })) {
    const { print, write, content, remove, exitCode } = JSON.parse(line);
    if (print) process.stdout.write(`${print}\n`);
    if (write) writeFileSync(write, content, { mode: 0o600 });
    if (remove) rmSync(remove, { force: true });
    if (exitCode !== undefined) process.exitCode = exitCode;
  }
})
  .on('error', ({ message }) =>
    process.stderr.write(`The stand-in for rke lost its sandbox: ${message}\n`),
  )
  .end(JSON.stringify({ args, files }));
