import type { JsonObject } from '@backstage/types';
import { set } from 'lodash';
import { settingsOf } from './settings';

const nothing = { rkeConfig: { machineGlobalConfig: {} } };
const withOptions = (options: JsonObject) => ({
  rkeConfig: { machineGlobalConfig: options },
});

it.each([
  ['kube-apiserver-extra-env', ['OS_PASS=hunter2']],
  ['etcd-extra-env', 'KEY=hunter2'],
  ['private-registry', 'configs: { r.example: { auth: { auth: hunter2 } } }'],
  ['etcd-arg', ['s3-secret-key=hunter2']],
  ['kubelet-arg', ['proxy=https://hunter2@proxy.example']],
  ['flannel-conf', '{"token": "hunter2"}'],
  ['audit-webhook', 'user:\n  password: hunter2\n'],
  ['signing', '-----BEGIN PRIVATE KEY-----\nhunter2'],
])('withholds the credential in %s', (key, value) => {
  expect(settingsOf(withOptions({ [key]: value }))).toEqual({
    settings: nothing,
    withheld: [{ path: expect.stringContaining(key), reason: 'credential' }],
  });
});

it.each([
  ['system-default-registry', 'registry.example:5000'],
  ['kube-apiserver-arg', ['service-account-max-token-expiration=24h']],
  ['audit-policy-file', 'rules:\n- resources: [{ resources: [secrets] }]\n'],
  ['pod-security-admission-config-file', 'secret://fleet-default:admission'],
])('keeps %s', (key, value) => {
  const spec = withOptions({ [key]: value });
  expect(settingsOf(spec)).toEqual({ settings: spec, withheld: [] });
});

it.each([
  ['rkeConfig.etcdSnapshotCreate', { generation: 1 }],
  ['rkeConfig.etcdSnapshotRestore', { name: 'old', generation: 1 }],
  ['rkeConfig.rotateCertificates', { generation: 1 }],
  ['rkeConfig.rotateEncryptionKeys', { generation: 1 }],
  ['rkeConfig.infrastructureRef', { name: 'other' }],
  ['rkeConfig.provisionGeneration', 2],
  ['clusterAPIConfig', { clusterName: 'other' }],
  ['redeploySystemAgentGeneration', 2],
])('takes %s for no setting', (path, value) => {
  expect(settingsOf(set({}, path, value))).toEqual({
    settings: nothing,
    withheld: [{ path: `spec.${path}`, reason: 'operation' }],
  });
});
