import fc from 'fast-check';
import { seeded } from './__testUtils__/arbitraries';
import { looksLikeCloudConf, readCloudConf } from './read';

const read = (text: string) => readCloudConf(text, { path: ['cloudProvider'] });
const provider = (value: string) => `[LoadBalancer]\nlb-provider = ${value}\n`;

describe('readCloudConf', () => {
  it.each([
    ['a b  ; note', 'a b'],
    ['" a#b; "', ' a#b; '],
    ['a"b"c', 'abc'],
    ['"a\\\\b\\"c"', 'a\\b"c'],
    ['a\\\nb', 'ab'],
    ['0123', '0123'],
  ])('reads %j as %j', (written, value) => {
    expect(read(provider(written))).toEqual({
      groups: { load_balancer: { 'lb-provider': value } },
      findings: [],
    });
  });

  it('ignores case and underscores, lets the last repeat win, and types the values', () => {
    const text = `[loadbalancer]\nSubnet_ID=a\ninternal-lb\n[Route]\n[ LOADBALANCER ] # again\nsubnet_id=b\nenabled=Off\nmonitor-max-retries=3\nlb-method=source_ip\nnetwork-id=\ncreate-monitor=no`;
    expect(read(text)).toEqual({
      groups: {
        load_balancer: {
          'subnet-id': 'b',
          'internal-lb': true,
          enabled: false,
          'monitor-max-retries': 3,
          'lb-method': 'SOURCE_IP',
        },
      },
      findings: [],
    });
  });

  it('takes the credentials out, names them, and repeats none', () => {
    const result = read(
      '[Global]\nauth_url=https://k\npassword=hunter2\napi-key=hunter2\npasword=hunter2\nuser-id=\nca-file=/ca.pem',
    );
    expect(result.groups).toEqual({ global: { 'ca-file': '/ca.pem' } });
    expect(result.findings).toMatchObject([
      {
        code: 'credentials-removed',
        message: expect.stringContaining(
          'Took out auth-url, password, api-key.',
        ),
      },
      {
        code: 'option-unknown',
        message: expect.stringMatching(/^Line 5: .*nearest is password/),
      },
    ]);
    expect(JSON.stringify(result)).not.toContain('hunter2');
  });

  it.each([
    [
      'a password cut short',
      '[Global]\npassword=a#b',
      'warning',
      /^Line 2: .*password only up to/,
    ],
    [
      'a section that it does not model',
      '[Networking]\nipv6-support-disabled=true',
      'warning',
      /^Line 1: Left out networking/,
    ],
    [
      'a subsection',
      '[LoadBalancerClass "a"]\nsubnet-id=s',
      'warning',
      /^Line 1: Left out loadbalancerclass "a"/,
    ],
    [
      "an example's value",
      provider('xxxxxx'),
      'warning',
      /^Line 2: .*example's placeholder/,
    ],
    [
      'a template',
      provider('${driver}'),
      'error',
      /^Line 2: .*unfilled placeholder/,
    ],
    [
      'a bare number of seconds',
      '[Metadata]\nrequest-timeout=30',
      'error',
      /^Line 2: .*Write 30s/,
    ],
    [
      'text without "="',
      '[Route]\nrouter-id',
      'error',
      /^Line 2: router-id has no value/,
    ],
    ['single quotes', provider("'ovn'"), 'warning', /^Line 2: .*single quotes/],
  ])('reports %s', (_, text, severity, message) => {
    expect(read(text).findings[0]).toMatchObject({
      severity,
      message: expect.stringMatching(message),
    });
  });

  it.each([
    [provider('a"b'), 'Line 2: A double quote is not closed'],
    [provider('a\\b'), 'Line 2: The cloud provider cannot read this backslash'],
    [
      provider('"a\\rb"'),
      'Line 2: The cloud provider cannot read this backslash',
    ],
    ['[Global]\nregion: one', 'Line 2: In cloud.conf, "=" follows a key'],
    ['region=one\n[Global]', 'Line 1: This key is in no section'],
    ['[Global]\n[Route', 'Line 2: A section starts'],
    ['[Global]\n{% if x %}', 'Line 2: This is a template'],
    [
      '[Route]\nrouter-id=a\nrouter_id=b',
      'Line 3: router-id has another value on line 2',
    ],
  ])('refuses %j', (text, cause) => {
    expect(() => read(text)).toThrow(cause);
  });

  it('reads any text, or refuses it with a line', () => {
    const piece = fc.constantFrom(
      '[Global]',
      '[Route]',
      'router-id',
      'constructor',
      ...'\n\n= "\\#[]a',
    );
    fc.assert(
      fc.property(fc.string({ unit: piece, maxLength: 20 }), text => {
        let outcome: string;
        try {
          outcome = typeof read(`[Route]\n${text}`).groups;
        } catch (failure: any) {
          outcome = `${failure.name} ${failure.message}`;
        }
        expect(outcome).toMatch(/^(object$|InputError Line \d+: )/);
      }),
      seeded,
    );
  });
});

it.each([
  ['# note\n\n[global]\n', true],
  ['[Networking]\n[LoadBalancer]\n', true],
  ['[DEFAULT]\ndebug = true\n', false],
  ['stringData:\n  cloud.conf: |\n    [Global]\n', false],
  ['conf = <<EOT\n[Global]\nEOT\n', false],
])('looksLikeCloudConf(%j) is %s', (text, expected) => {
  expect(looksLikeCloudConf(text)).toBe(expected);
});
