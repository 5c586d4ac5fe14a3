import { type JsonGeneralNames, PemConverter } from '@peculiar/x509';
import fc from 'fast-check';
import { servingRequestOf } from './__testUtils__/servingRequestOf';
import { objectionToServing, type ServingRequest } from './servingChecks';

const name = 'w1.example.com';
const host = { name, reserved: ['10.1.0.0/24', 'api.example.com'] };
const nodes = [
  {
    name,
    // A kubelet can report whatever it likes.
    addresses: [
      name,
      '192.0.2.1',
      '2001:DB8:0::1',
      '192.0.2.9',
      '10.1.0.1',
      '198.51.100.0/24',
      'kubernetes.default',
    ],
  },
  { name: 'w2.example.com', addresses: ['192.0.2.2', '192.0.2.9'] },
].map(node => ({ ...node, ready: true, taints: [] }));

const dns = (value: string) => ({ type: 'dns' as const, value });
const ip = (value: string) => ({ type: 'ip' as const, value });
const own = [dns(name), ip('192.0.2.1')];

function withDer(request: string, change: (der: Buffer) => void) {
  const der = Buffer.from(PemConverter.decodeFirst(atob(request)));
  change(der);
  return btoa(PemConverter.encode(der, 'CERTIFICATE REQUEST'));
}

it.each<{
  case: string;
  names?: JsonGeneralNames;
  subject?: string;
  spec?: Partial<ServingRequest>;
  says?: string;
}>([
  { case: "passes a kubelet's own name and address" },
  {
    case: 'passes another case, and IPv6 in another spelling',
    names: [dns('W1.example.com'), ip('2001:db8::1')],
  },
  {
    case: "passes an RSA key's usages",
    spec: { usages: ['server auth', 'key encipherment', 'digital signature'] },
  },
  {
    case: 'refuses another requester',
    spec: { username: 'system:bootstrap:puppet' },
    says: 'kubelet',
  },
  {
    case: 'refuses one who is no node',
    spec: { groups: ['system:authenticated'] },
    says: 'kubelet',
  },
  {
    case: 'refuses one who is not signed in',
    spec: { groups: ['system:nodes'] },
    says: 'kubelet',
  },
  {
    case: 'refuses client auth',
    spec: { usages: ['client auth', 'digital signature', 'server auth'] },
    says: 'usages',
  },
  {
    case: 'refuses too few usages',
    spec: { usages: ['server auth'] },
    says: 'usages',
  },
  {
    case: "refuses another node's subject",
    subject: 'O=system:nodes, CN=system:node:w2.example.com',
    says: 'subject',
  },
  {
    case: 'refuses a second group',
    subject: `O=system:nodes, O=system:masters, CN=system:node:${name}`,
    says: 'subject',
  },
  {
    case: 'refuses a second common name',
    subject: `O=system:nodes, CN=system:node:${name}, CN=admin`,
    says: 'subject',
  },
  { case: 'refuses no names', names: [], says: 'names no host' },
  {
    case: 'refuses an e-mail address',
    names: [...own, { type: 'email', value: 'a@example.com' }],
    says: 'more than',
  },
  {
    case: 'refuses a URI',
    names: [...own, { type: 'url', value: 'spiffe://example.com' }],
    says: 'more than',
  },
  {
    case: 'refuses a name that only the Node claims',
    names: [...own, dns('kubernetes.default')],
    says: "not the host's",
  },
  {
    case: 'refuses a wildcard',
    names: [dns('*.example.com')],
    says: "not the host's",
  },
  {
    case: "refuses another Node's address",
    names: [ip('192.0.2.2')],
    says: "not the host's",
  },
  {
    case: 'refuses an address in a range that the Node claims',
    names: [ip('198.51.100.1')],
    says: "not the host's",
  },
  {
    case: 'refuses an address that two Nodes claim',
    names: [ip('192.0.2.9')],
    says: 'another Node',
  },
  {
    case: "refuses the API's service address",
    names: [ip('10.1.0.1')],
    says: "cluster's own",
  },
])('$case', async ({ names = own, subject, spec, says = 'no objection' }) => {
  const request = {
    ...(await servingRequestOf(name, names, subject)),
    ...spec,
  };
  const objection = await objectionToServing(request, host, nodes);
  expect(objection ?? 'no objection').toContain(says);
});

it('refuses a host that is no Node', async () => {
  const request = await servingRequestOf(name, own);
  expect(await objectionToServing(request, host, [])).toMatch('not a Node');
});

it.each<[string, (request: string) => string, string]>([
  [
    'a wrong signature',
    request => withDer(request, der => void (der[der.length - 1] ^= 1)),
    'signature',
  ],
  [
    'two PEM blocks',
    request => btoa(atob(request).repeat(2)),
    'cannot be read',
  ],
  [
    'an oversized request',
    request => btoa(atob(request).padEnd(20_000)),
    'cannot be read',
  ],
])('refuses %s', async (_case, change, says) => {
  const sound = await servingRequestOf(name, own);
  const request = { ...sound, request: change(sound.request) };
  expect(await objectionToServing(request, host, nodes)).toMatch(says);
});

it('refuses a request with any signed byte changed, and never throws', async () => {
  const sound = await servingRequestOf(name, own);
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 8, max: 200 }),
      fc.integer({ min: 1, max: 255 }),
      async (index, mask) => {
        const request = withDer(
          sound.request,
          der => void (der[index] ^= mask),
        );
        expect(
          await objectionToServing({ ...sound, request }, host, nodes),
        ).toBeDefined();
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});
