import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ProgramRun, runProgram } from './runProgram';

jest.setTimeout(60_000);

function run(script: string, options: Partial<ProgramRun> = {}) {
  return runProgram({
    command: 'sh',
    args: ['-c', script],
    timeoutMs: 50_000,
    ...options,
  });
}

function keeper(fail = (_content: string) => false) {
  const saved: string[] = [];
  const keep = {
    names: ['absent', 'state'],
    intervalMs: 5,
    isWhole: (_name: string, content: string) => content.endsWith('.'),
    save: async (_name: string, content: string) => {
      if (fail(content)) throw new Error('The database is down');
      saved.push(content);
    },
  };
  return { saved, keep };
}

/** A grandchild that holds a connection, which closes when it dies. */
async function lifeline() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const connected = once(server, 'connection');
  return {
    script: `pwd; "${process.execPath}" -e "net.connect(${port}, '127.0.0.1'); setInterval(() => {}, 1000)" & wait`,
    connected,
    cut: connected.then(async ([socket]) => {
      await once(socket.resume(), 'close');
      server.close();
    }),
  };
}

it('passes arguments as text', async () => {
  const args = ['%s\\n', '$(id); `id` *'];
  expect(await run('', { command: 'printf', args })).toEqual({
    exitCode: 0,
    lastLines: [args[1]],
  });
});

it("gives it none of the portal's environment", async () => {
  const { lastLines } = await run('', {
    command: 'env',
    args: [],
    env: { GIVEN: '1' },
  });
  expect(lastLines.map(line => line.split('=')[0]).sort()).toEqual([
    'GIVEN',
    'HOME',
    'PATH',
    'TMPDIR',
  ]);
});

it('runs in a private folder that is gone afterwards, also after a failure', async () => {
  const { exitCode, lastLines } = await run(
    'pwd; ls -ld . key | cut -c1-10; cat key; exit 3',
    {
      files: { key: 'given' },
    },
  );
  expect(exitCode).toBe(3);
  expect(lastLines.slice(1)).toEqual(['drwx------', '-rw-------', 'given']);
  expect(existsSync(lastLines[0])).toBe(false);
});

it('refuses a file outside its folder', async () => {
  await expect(
    run('true', { files: { '../slipway-outside': '' } }),
  ).rejects.toThrow('not allowed');
});

it('tells the operator of a program that is not there', async () => {
  await expect(run('', { command: './no-such-program' })).rejects.toMatchObject(
    {
      needsOperator: true,
      message: expect.stringContaining('no-such-program'),
    },
  );
});

it('hides secrets, though they come in pieces or on the error stream', async () => {
  const lines: string[] = [];
  await run(
    "exec >&2; printf 'a hun'; sleep 0.05; printf 'ter2 \\033[31mb\\r\\nline two'",
    {
      secrets: ['hunter2', 'line one\nline two', ''],
      onLine: async line => void lines.push(line),
    },
  );
  expect(lines).toEqual(['a *** b', '***']);
});

it('cuts the output at its limit, and still gives the last lines', async () => {
  const lines: string[] = [];
  const { lastLines } = await run(
    "seq 1000; printf '%0100000d\\n' 0; echo end",
    {
      maxOutputLength: 4,
      onLine: async line => void lines.push(line),
    },
  );
  expect(lines).toEqual(['1', '2', '(Further output is left out.)']);
  expect(lastLines.slice(-3)).toEqual([
    '1000',
    '(A very long line is left out.)',
    'end',
  ]);
});

it('stops a program at its time-out', async () => {
  await expect(run('sleep 600', { timeoutMs: 20 })).rejects.toThrow(
    'sh was stopped after 0.02 seconds.',
  );
});

it('kills a program that will not stop, with its children', async () => {
  const { script, connected, cut } = await lifeline();
  const stop = new AbortController();
  void connected.then(() => stop.abort(new Error('Cancelled')));
  await expect(
    run(`trap 'sleep 600' TERM; ${script}`, {
      signal: stop.signal,
      graceMs: 20,
    }),
  ).rejects.toThrow('Cancelled');
  await cut;
});

it('takes the program and its folder along when the portal is killed', async () => {
  const { script, connected, cut } = await lifeline();
  const portal = spawn(process.execPath, [
    `--require=${require.resolve('@backstage/cli/config/nodeTransform.cjs')}`,
    '--eval',
    `require(process.argv[1]).runProgram({ command: 'sh', args: ['-c', process.argv[2]], timeoutMs: 600000, onLine: console.log })`,
    require.resolve('./runProgram'),
    script,
  ]);
  const [[folder]] = await Promise.all([
    once(createInterface(portal.stdout), 'line'),
    connected,
  ]);
  expect(existsSync(folder)).toBe(true);

  portal.kill('SIGKILL');
  await cut;
  while (existsSync(folder)) await sleep(10);
});

describe('kept files', () => {
  it('are saved while it runs, and once more after it is stopped', async () => {
    const stop = new AbortController();
    const { saved, keep } = keeper(() => {
      stop.abort(new Error('Cancelled'));
      return false;
    });
    await expect(
      run(
        "trap 'printf last. >state; exit' TERM; printf first. >state; while :; do sleep 0.01; done",
        {
          keep,
          signal: stop.signal,
        },
      ),
    ).rejects.toThrow('Cancelled');
    expect(saved).toEqual(['first.', 'last.']);
  });

  it.each([
    {
      name: 'are saved after a failure',
      script: 'printf new. >state; exit 1',
      expected: ['new.'],
    },
    { name: 'are not saved unchanged', script: 'true', expected: [] },
    { name: 'are not saved empty', script: ': >state', expected: [] },
    {
      name: 'are not saved half written',
      script: 'printf ne >state',
      expected: [],
    },
  ])('$name', async ({ script, expected }) => {
    const { saved, keep } = keeper();
    await run(script, { files: { state: 'old.' }, keep });
    expect(saved).toEqual(expected);
  });

  it('are saved when the log throws, which stops the program', async () => {
    const { saved, keep } = keeper();
    const onLine = () => Promise.reject(new Error('Cancelled'));
    await expect(
      run('printf new. >state; echo; echo hi; sleep 600', { keep, onLine }),
    ).rejects.toThrow('Cancelled');
    expect(saved).toEqual(['new.']);
  });

  it('outlast a save that fails for a moment, and fail the run if it always does', async () => {
    let failures = 0;
    const { saved, keep } = keeper(() => failures++ < 2);
    await run('printf new. >state', { keep });
    expect(saved).toEqual(['new.']);
    await expect(
      run('printf new. >state', { keep: keeper(() => true).keep }),
    ).rejects.toThrow('database is down');
  });
});
