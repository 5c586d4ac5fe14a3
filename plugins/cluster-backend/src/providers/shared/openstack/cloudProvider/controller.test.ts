import { parse, parseAllDocuments } from 'yaml';
import {
  controllerChart,
  controllerManifests,
  controllerSecret,
  writeManifests,
} from './controller';

const controller = {
  clusterName: 'shop',
  kubernetesVersion: 'v1.33.12+rke2r2',
  options: {},
};
const signIn = {
  authUrl: 'https://keystone.test/v3',
  interface: 'public' as const,
  userId: 'u',
  password: 'a#b',
  projectId: 'p',
};
const routed = {
  options: { route: { 'router-id': 'r' } },
  podCidr: '10.9.0.0/16',
};
const trusting = { options: { global: { 'ca-file': '/etc/ca.pem' } } };

function valuesOf(changes = {}) {
  const chart: any = controllerChart({ ...controller, ...changes });
  return parse(chart.spec.valuesContent);
}

function podOf(changes = {}) {
  const text = writeManifests(
    controllerManifests({ ...controller, ...changes }),
  );
  return parseAllDocuments(text).at(-1)!.toJS().spec.template;
}

describe('the Secret', () => {
  it("holds cloud.conf, and the target's authority beside it", () => {
    const { stringData }: any = controllerSecret({
      options: {},
      signIn: { ...signIn, caCert: 'PEM' },
    });
    expect(stringData['ca.crt']).toBe('PEM');
    expect(stringData['cloud.conf']).toContain('password = "a#b"');
    expect(stringData['cloud.conf']).toContain(
      'ca-file = "/etc/config/ca.crt"',
    );
  });

  it('holds only the options for a plan', () => {
    expect(controllerSecret(trusting).stringData).toEqual({
      'cloud.conf': '[Global]\nca-file = "/etc/ca.pem"\n',
    });
  });
});

describe('the controller', () => {
  it("is of the cluster's minor version, and knows the cluster's name", () => {
    expect(controllerChart(controller).spec).toMatchObject({
      version: '~2.33.0',
      bootstrap: true,
    });
    expect(valuesOf()).toMatchObject({
      cluster: { name: 'shop' },
      secret: { create: false, name: 'cloud-config' },
    });
    expect(podOf().spec.containers[0]).toMatchObject({
      image: expect.stringMatching(/:v1\.33\.0$/),
      args: expect.arrayContaining(['--cluster-name=shop']),
    });
  });

  it('keeps a name that YAML would take for a switch as text in the chart', () => {
    const { cluster } = valuesOf({ clusterName: 'off' });
    expect(parse(`value: ${cluster.name}`, { version: '1.1' }).value).toBe(
      'off',
    );
  });

  it('may run on nodes that are not initialized, and on those of etcd', () => {
    const tolerations = expect.arrayContaining([
      {
        key: 'node.cloudprovider.kubernetes.io/uninitialized',
        operator: 'Exists',
        effect: 'NoSchedule',
      },
      {
        key: 'node-role.kubernetes.io/etcd',
        operator: 'Exists',
        effect: 'NoExecute',
      },
    ]);
    expect([valuesOf(), podOf().spec]).toMatchObject([
      { tolerations },
      { tolerations },
    ]);
  });

  it('manages routes only with a router', () => {
    expect(valuesOf().enabledControllers).not.toContain('route');
    expect(valuesOf(routed).enabledControllers).toContain('route');
    expect(parse(valuesOf(routed).controllerExtraArgs)).toContain(
      '--cluster-cidr=10.9.0.0/16',
    );
    expect(podOf(routed).spec.containers[0].args).toContain(
      '--controllers=cloud-node,cloud-node-lifecycle,service,route',
    );
  });

  it("mounts the nodes' ca-file", () => {
    const mount = { name: 'ca-file', mountPath: '/etc/ca.pem', readOnly: true };
    expect(valuesOf(trusting).extraVolumeMounts).toEqual([mount]);
    expect(podOf(trusting).spec.containers[0].volumeMounts).toContainEqual(
      mount,
    );
  });

  it('restarts when an option changes', () => {
    expect(podOf(routed).metadata).not.toEqual(podOf().metadata);
    expect(valuesOf(routed).podAnnotations).not.toEqual(
      valuesOf().podAnnotations,
    );
  });
});
