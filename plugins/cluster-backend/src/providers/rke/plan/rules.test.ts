import { set } from 'lodash';
import { screenFields } from './fields';
import { referencesIn, unmodelledIn } from './review';
import {
  checkEtcdKept,
  checkFixed,
  checkRoles,
  checkShape,
  checkUpgrade,
  checkVersion,
} from './rules';

const codes = (findings: { code: string }[]) => findings.map(it => it.code);
const v = (version: string) => `v${version}-rancher1-1`;
const machines = (...roles: string[]): any[] =>
  roles.map((each, index) => ({ name: `n${index}`, roles: each.split('+') }));

describe('the fields of a spec', () => {
  it.each([
    ['ssh_key_path', 'reads-portal-file'],
    ['ssh_cert_path', 'reads-portal-file'],
    ['ssh_agent_auth', 'reads-portal-file'],
    ['addons_include', 'reads-portal-file'],
    ['bastion_host', 'calls-other-host'],
    ['private_registries[0].ecr_credential_plugin', 'calls-other-host'],
    ['services.etcd.external_urls', 'calls-other-host'],
    ['nodes', 'set-by-slipway'],
    ['cluster_name', 'set-by-slipway'],
    ['services.kubelet.extra_args["hostname-override"]', 'set-by-slipway'],
    ['cloud_provider.customCloudProvider', 'field-unknown'],
    ['services["<<"]', 'field-unknown'],
    ['sshKeyPath', 'field-unknown'],
    ['restore', 'not-a-setting'],
    ['private_registries[0].password', 'credential-in-spec'],
    ['services.etcd.key', 'credential-in-spec'],
    [
      'services.etcd.backup_config.s3backupconfig.secret_key',
      'credential-in-spec',
    ],
    [
      'services["kube-api"].secrets_encryption_config.custom_config',
      'credential-in-spec',
    ],
    ['authentication.webhook.config_file', 'credential-in-spec'],
    ['network.options.weave_password', 'credential-in-spec'],
  ])('refuses %s as %s, and takes it out', (path, code) => {
    const { spec, findings } = screenFields(set({}, path, 'planted'));
    expect(findings).toMatchObject([{ severity: 'error', code, path }]);
    expect(JSON.stringify(spec)).not.toContain('planted');
  });

  it.each([
    ['addons', 'kind: ConfigMap\n---\nkind: Secret\ndata: { a: planted }'],
    ['addons', '{"apiVersion":"v1","kind":"Secret","data":{"a":"planted"}}'],
    ['services.etcd.extra_env[0]', 'AWS_SECRET_ACCESS_KEY=planted'],
    ['services.kubelet.win_extra_env[0]', 'os_password=planted'],
    ['ingress.extra_envs[0]', { name: 'API_TOKEN', value: 'planted' }],
  ])('refuses the credential in %s: %j', (path, value) => {
    const { spec, findings } = screenFields(set({}, path, value));
    expect(findings).toMatchObject([{ code: 'credential-in-spec', path }]);
    expect(JSON.stringify({ spec, findings })).not.toMatch(/planted|null/);
  });

  it('passes on what only looks like a credential', () => {
    const spec = {
      addons: 'kind: SecretStore',
      services: { etcd: { extra_env: ['MODE=token'] } },
      ingress: {
        extra_envs: [
          {
            name: 'API_TOKEN',
            valueFrom: { secretKeyRef: { name: 'a', key: 'b' } },
          },
        ],
      },
      network: { options: { use_token: true } },
    };
    expect(screenFields(spec)).toEqual({ spec, findings: [] });
  });

  it('drops the empty values that rke config writes, some of which RKE would act on', () => {
    expect(
      screenFields({
        ssh_key_path: '',
        bastion_host: { address: '', port: '' },
        rotate_certificates: {},
        dns: { provider: 'coredns' },
      }),
    ).toEqual({ spec: { dns: { provider: 'coredns' } }, findings: [] });
  });

  it('names the spelling of a misspelled key', () => {
    expect(
      screenFields({ kubernetesVersion: v('1.30.5') }).findings[0].message,
    ).toContain('The nearest is kubernetes_version.');
  });

  it.each([
    [{ network: { plugin: 'cilium' } }, 'network.plugin'],
    [{ kubernetes_version: 1.3 }, 'kubernetes_version'],
    [{ addons: ['a'] }, 'addons'],
    [{ cloud_provider: { name: 'aws' } }, 'cloud_provider.name'],
  ])('refuses %j', (spec, path) => {
    expect(checkShape(spec)).toMatchObject([{ severity: 'error', path }]);
  });

  it('lists what it passes on unchecked, and the servers that it names', () => {
    const spec = {
      kubernetes_version: v('1.30.5'),
      network: { plugin: 'calico', mtu: 1400 },
      private_registries: [{ url: 'registry.example:5000/team' }],
    };
    expect(unmodelledIn(spec)).toEqual(['network.mtu', 'private_registries']);
    expect(referencesIn(spec)).toMatchObject([{ name: 'registry.example' }]);
  });
});

describe('versions', () => {
  const versions = { offered: [v('1.30.5'), v('1.29.9')], minors: [29, 30] };

  it.each([
    { name: 'takes an offered one', version: '1.29.9', found: [] },
    {
      name: 'refuses another',
      version: '1.29.1',
      found: ['version-not-offered'],
    },
    {
      name: 'lets a cluster keep an older patch',
      version: '1.29.1',
      kept: true,
      found: [],
    },
    {
      name: 'refuses a minor that the program lacks',
      version: '1.20.1',
      kept: true,
      found: ['version-not-offered'],
    },
    {
      name: 'takes weave on 1.29',
      version: '1.29.9',
      plugin: 'weave',
      found: [],
    },
    {
      name: 'refuses weave on 1.30',
      version: '1.30.5',
      plugin: 'weave',
      found: ['plugin-removed'],
    },
  ])('$name', ({ version, kept, plugin, found }) => {
    const spec = { kubernetes_version: v(version), network: { plugin } };
    expect(
      codes(checkVersion(spec, versions, kept ? v(version) : undefined)),
    ).toEqual(found);
  });

  it.each([
    ['1.29.1', '1.29.9', []],
    ['1.29.9', '1.30.5', []],
    ['1.24.17', '1.25.16', []],
    ['1.28.14', '1.30.5', ['version-skips-minor']],
    ['1.29.10', '1.29.9', ['version-downgrade']],
    ['1.25.16', '1.26.15', ['version-changes-provider']],
  ])('from %s to %s gives %j', (from, to, found) => {
    expect(codes(checkUpgrade(v(from), v(to)))).toEqual(found);
  });
});

describe('roles', () => {
  it.each([
    [['controlplane+etcd+worker'], []],
    [['controlplane+worker'], ['role-missing']],
    [['etcd+worker'], ['role-missing']],
    [['controlplane+etcd'], ['no-workers']],
    [['controlplane+etcd', 'etcd+worker'], ['etcd-even']],
    [['controlplane+etcd+worker', 'salt-master'], ['role-unknown']],
  ])('%j gives %j', (roles, found) => {
    expect(codes(checkRoles(machines(...roles)))).toEqual(found);
  });

  it('keeps at least one etcd member through a change', () => {
    const before = {
      nodes: machines('etcd', 'worker').map(({ name, roles }) => ({
        address: '',
        hostnameOverride: name,
        role: roles,
      })),
    };
    expect(checkEtcdKept(before, machines('etcd', 'etcd'))).toEqual([]);
    expect(codes(checkEtcdKept(before, machines('worker', 'etcd')))).toEqual([
      'etcd-replaced',
    ]);
  });
});

it.each([
  ['network.plugin', 'canal', []],
  ['network.plugin', 'calico', ['field-fixed']],
  ['services.kube-controller.cluster_cidr', '10.1.0.0/16', ['field-fixed']],
  ['services.kubelet.fail_swap_on', true, []],
])('setting %s to %s on a built cluster gives %j', (path, value, found) => {
  expect(codes(checkFixed({}, set({}, path, value)))).toEqual(found);
});
