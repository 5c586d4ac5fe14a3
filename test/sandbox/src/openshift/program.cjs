// The stand-in for the openshift-install program. It hands its folder's files and its
// key to the sandbox, which plays the installer, and then does as it is told.
const fs = require('node:fs');
const { request } = require('node:http');
const { dirname, join, relative } = require('node:path');
const { createInterface } = require('node:readline');
const { parseArgs } = require('node:util');

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    dir: { type: 'string', default: '.' },
    'log-level': { type: 'string' },
  },
});
const [url, release, ...words] = positionals;
const files = Object.fromEntries(
  fs
    .readdirSync(values.dir, { recursive: true, withFileTypes: true })
    .filter(entry => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map(path => [relative(values.dir, path), fs.readFileSync(path, 'utf8')]),
);
const keyFile = process.env.GOOGLE_APPLICATION_CREDENTIALS;
const key = keyFile && fs.readFileSync(keyFile, 'utf8');

function obey({ print, write, content, remove, exitCode }) {
  if (print) {
    process.stderr.write(`${print}\n`);
    fs.appendFileSync(join(values.dir, '.openshift_install.log'), `${print}\n`);
  }
  if (write) {
    const path = join(values.dir, write);
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, content, { mode: 0o640 });
  }
  if (remove) fs.rmSync(join(values.dir, remove));
  if (exitCode !== undefined) process.exitCode = exitCode;
}

process.exitCode = 1;
request(url, { method: 'POST' }, async response => {
  for await (const line of createInterface({ input: response })) {
    obey(JSON.parse(line));
  }
})
  .on('error', ({ message }) =>
    obey({ print: `The stand-in installer lost its sandbox: ${message}` }),
  )
  .end(JSON.stringify({ release, command: words.join(' '), files, key }));
