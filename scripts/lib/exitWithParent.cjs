// Preloaded into a server whose standard input is a pipe from its parent. The
// pipe closes however the parent ends, even by `kill -9`.
const { isMainThread } = require('node:worker_threads');

if (isMainThread) {
  process.stdin
    .on('end', () => {
      process.kill(process.pid, 'SIGTERM');
      setTimeout(() => process.kill(process.pid, 'SIGKILL'), 10_000).unref();
    })
    .resume()
    .unref();
}
