import {
  choose,
  fill,
  input,
  planWith,
  press,
  renderForm,
  shows,
  target,
  user,
} from '../__testUtils__/renderForm';
import { screen } from '@testing-library/react';
import fc from 'fast-check';
import { fileOf, importOf, offer } from '../__testUtils__/puppetOffer';
import { readHostList } from './hostList';
import { withImported } from './withImported';

const server = { name: 'cp1.example.com', role: 'server' };
const node = { name: 'n1.example.com', role: 'node' };
const url = { 'k8s::control_plane_url': 'https://lb1.example.com:6443' };

describe('the order form', () => {
  async function open(values = {}, answers = {}) {
    const form = await renderForm(
      { name: 'shop', ...values },
      {
        listTargets: async () => [target('site', { provider: 'puppet' })],
        getTargetOptions: async () => offer,
        ...answers,
      },
      'puppet',
    );
    await screen.findByText(/^The site runs/);
    return form;
  }

  it('takes a list of hosts, and writes only the settings that are touched, in their types', async () => {
    const form = await open();
    await fill('Hosts to add', 'cp1.example.com server\nn1');
    await press('Add these hosts');
    expect(input('Hosts to add')).toHaveAccessibleDescription(/Line 2: "n1"/);
    await fill('Hosts to add', 'cp1.example.com server\nn1.example.com');
    await press('Add these hosts');
    await press('Networks');
    await fill('Second pod network', 'fd00:1::/56');
    await fill('Service network', '10.9.0.0/24');
    await press('Software and firewall');
    await shows('Container manager', 'Default (containerd)');
    await choose('Firewall rules', 'On');
    expect((await form.submit()).spec).toEqual({
      hosts: [server, node],
      hiera: {
        ...url,
        'k8s::version': '1.32.2',
        'k8s::cluster_cidr': ['10.0.0.0/16', 'fd00:1::/56'],
        'k8s::service_cluster_cidr': '10.9.0.0/24',
        'k8s::manage_firewall': true,
      },
    });
  });

  it('shows each finding beside its input', async () => {
    const paths = {
      'Full name': 'hosts[0].name',
      'Control-plane URL': 'hiera["k8s::control_plane_url"]',
      'Pod network': 'hiera["k8s::cluster_cidr"][0]',
      'Second pod network': 'hiera["k8s::cluster_cidr"][1]',
    };
    const findings = Object.values(paths).map((path, index) => ({
      severity: 'error' as const,
      code: 'wrong',
      path,
      message: `Fault ${index}.`,
    }));
    await open(
      { spec: { hosts: [server], hiera: url } },
      { plan: planWith(...findings) },
    );
    await screen.findByText('Has errors');
    await press('Networks');
    const faults = Object.keys(paths).map(label =>
      document
        .getElementById(input(label).getAttribute('aria-describedby')!)!
        .textContent!.match(/Fault \d/g),
    );
    expect(faults).toEqual([
      ['Fault 0'],
      ['Fault 1'],
      ['Fault 2'],
      ['Fault 3'],
    ]);
  });

  it('shows 500 hosts a page at a time, and leads to those with errors', async () => {
    const hosts = Array.from({ length: 500 }, (_, n) => ({
      name: `n${n}.example.com`,
      role: 'node',
    }));
    const plan = planWith({
      severity: 'error',
      code: 'wrong',
      path: 'hosts[499].name',
      message: 'Not allowed.',
    });
    await open({ spec: { hosts, hiera: url } }, { plan });
    expect(screen.getAllByText(/^Host: /)).toHaveLength(10);
    await user.click(await screen.findByText('Show hosts with errors'));
    expect(
      screen.getByDisplayValue('n499.example.com'),
    ).toHaveAccessibleDescription(/Not allowed/);
  });

  it("takes neither the name nor the text of another provider's file", async () => {
    const importText = async () => ({
      items: [{ provider: 'gardener', name: 'other', spec: {} }],
      findings: [],
    });
    const form = await open({}, { importText });
    await press('Import Hiera files');
    await user.upload(input('File to import'), fileOf('a.yaml', 'kind: Shoot'));
    await screen.findByText(/There is no Hiera data in it/);
    expect(input('Paste a Hiera file')).toHaveValue('');
    expect((await form.submit()).name).toBe('shop');
  });

  it('keeps a name that was typed since the files gave theirs', async () => {
    const named = (...hosts: object[]) => ({
      items: [{ provider: 'puppet', name: 'web', spec: { hosts } }],
      findings: [],
    });
    const importText = jest
      .fn()
      .mockResolvedValueOnce(named(server))
      .mockResolvedValueOnce(named(server, node));
    const form = await open({}, { importText });
    await press('Import Hiera files');
    await user.upload(input('File to import'), fileOf('a.yaml', 'a: 1'));
    await user.type(await screen.findByDisplayValue('web'), '2');
    await user.upload(input('File to import'), fileOf('b.yaml', 'b: 1'));
    await screen.findByText('Host: n1.example.com');
    expect((await form.submit()).name).toBe('web2');
  });

  it('reads files together, whether they come at once or one after another', async () => {
    const importText = jest
      .fn()
      .mockResolvedValueOnce(
        importOf({ hosts: [server], hiera: { 'k8s::uid': 900 } }),
      )
      .mockResolvedValueOnce(
        importOf({
          hosts: [{ ...server, hiera: { 'k8s::uid': 900 } }, node],
          hiera: {},
        }),
      );
    const form = await open({}, { importText });
    await press('Import Hiera files');
    await user.upload(input('File to import'), [
      fileOf('cp1.example.com.yaml', 'a: 1'),
      fileOf('my site.yaml', 'b: 2'),
    ]);
    await screen.findByText('Host: cp1.example.com');
    await user.upload(
      input('File to import'),
      fileOf('n1.example.com.yaml', 'c: 3'),
    );
    await screen.findByText('Host: n1.example.com');
    expect(importText).toHaveBeenLastCalledWith({
      target: 'site',
      text: '---\n# cp1.example.com.yaml\na: 1\n---\n# my_site.yaml\nb: 2\n---\n# n1.example.com.yaml\nc: 3',
    });
    const { name, spec } = await form.submit();
    expect({ name, spec }).toEqual({
      name: 'shop',
      spec: {
        hosts: [{ ...server, hiera: { 'k8s::uid': 900 } }, node],
        hiera: { ...url, 'k8s::version': '1.32.2' },
      },
    });
  });
});

describe('an import', () => {
  const unnamed = { name: '', role: 'node' };
  it.each([
    {
      name: 'keeps typed hosts and values, and wins where both have one',
      spec: { hosts: [node], hiera: { a: 1, b: 1 } },
      imported: { hosts: [server], hiera: { b: 2 } },
      earlier: undefined,
      result: { hosts: [node, server], hiera: { a: 1, b: 2 } },
    },
    {
      name: 'keeps what was edited or removed since the same files were read',
      spec: { hosts: [], hiera: { a: 9 } },
      imported: { hiera: { a: 1, b: 1, c: 1 } },
      earlier: { hiera: { a: 1, b: 1 } },
      result: { hosts: [], hiera: { a: 9, c: 1 } },
    },
    {
      name: 'does not bring back hosts or manifests that were edited or removed',
      spec: {
        hosts: [
          { ...server, role: 'node' },
          { ...node, name: 'a.b' },
        ],
      },
      imported: { hosts: [server, node, unnamed], manifests: [{ kind: 'A' }] },
      earlier: { hosts: [server, node, unnamed], manifests: [{ kind: 'A' }] },
      result: {
        hosts: [
          { ...server, role: 'node' },
          { ...node, name: 'a.b' },
        ],
        hiera: {},
      },
    },
    {
      name: 'gives an edited host only what is new in its files',
      spec: { hosts: [{ ...server, role: 'node', hiera: { a: 9, b: 1 } }] },
      imported: { hosts: [{ ...server, hiera: { a: 1, c: 1 } }] },
      earlier: { hosts: [{ ...server, hiera: { a: 1, b: 1 } }] },
      result: {
        hosts: [{ ...server, role: 'node', hiera: { a: 9, c: 1 } }],
        hiera: {},
      },
    },
    {
      name: 'neither doubles nor merges hosts without a name',
      spec: { hosts: [unnamed] },
      imported: { hosts: [unnamed, unnamed] },
      earlier: { hosts: [unnamed] },
      result: { hosts: [unnamed, unnamed], hiera: {} },
    },
  ])('$name', ({ spec, imported, earlier, result }) => {
    expect(
      withImported(spec as never, imported as never, earlier as never),
    ).toEqual(result);
  });
});

describe('a list of hosts', () => {
  it.each([
    [
      'from a spreadsheet',
      '\uFEFFCP1.example.com\tServer\r\nn1.example.com\tNode\r\n',
    ],
    ['as CSV', '"cp1.example.com";"master"\n"n1.example.com","worker"'],
    ['with the role first', 'control-plane: cp1.example.com\nn1.example.com'],
    [
      'with comments and final dots',
      '# Rack 4\n\n- cp1.example.com. server # old\n- n1.example.com.',
    ],
  ])('is read %s', (_, text) => {
    expect(readHostList(text, [])).toEqual({ hosts: [server, node] });
  });

  it.each([
    ['a misspelt role', 'a.example.com sever', /Line 1: "sever" is neither/],
    ['an address', '10.0.0.1 a.example.com', /"10\.0\.0\.1" is neither/],
    ['a path', '../a.example.com', /is neither/],
    [
      'two roles on a line',
      'a.example.com server, b.example.com node',
      /two roles/,
    ],
    [
      'a role that may be for one host or for all',
      'a.example.com server, b.example.com, c.example.com',
      /which of its hosts are servers/,
    ],
    ['a role as a heading', 'server:\na.example.com', /a role and no host/],
    [
      'a host twice',
      'a.example.com\nA.example.com',
      /Line 2: a\.example\.com is there/,
    ],
    ['a host that the spec has', 'old.example.com', /is there already/],
    ['nothing but comments', '# none', /has no host/],
    [
      'too many',
      Array.from({ length: 500 }, (_, n) => `n${n}.example.com`).join(),
      /at most 500 hosts/,
    ],
  ])('is refused with %s', (_, text, problem) => {
    expect(readHostList(text, ['Old.example.com']).problem).toMatch(problem);
  });

  it('gives back any hosts, however they are separated', () => {
    const hosts = fc.uniqueArray(
      fc.record({
        name: fc.stringMatching(/^[a-z\d]{1,8}\.[a-z]{2,8}$/),
        role: fc.constantFrom('server', 'node'),
      }),
      { minLength: 1, selector: ({ name }) => name },
    );
    const gaps = fc.constantFrom(' ', '\t', ', ', ';');
    const ends = fc.constantFrom('\n', '\r\n', '\r', ' # note\n\n');
    fc.assert(
      fc.property(hosts, gaps, ends, (given, gap, end) => {
        const text = given.map(({ name, role }) => name + gap + role).join(end);
        expect(readHostList(text, [])).toEqual({ hosts: given });
      }),
      { seed: 6 },
    );
  });
});
