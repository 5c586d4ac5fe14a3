import { handOverFrom } from './handOver';
import { writersOf } from './writers';

const lastApplied = { 'kubectl.kubernetes.io/last-applied-configuration': '' };
const by = (manager: string, operation = 'Update', subresource?: string) => ({
  managedFields: [{ manager, operation, subresource }],
});

const traces: [string, any, RegExp, string?][] = [
  [
    'kubectl_manifest',
    { ...by('HashiCorp'), annotations: lastApplied },
    /^Terraform also/,
    'kubectl_manifest',
  ],
  [
    'kubernetes_manifest',
    by('Terraform', 'Apply'),
    /^Terraform also/,
    'kubernetes_manifest',
  ],
  [
    'a server-side kubectl',
    by('kubectl', 'Apply'),
    /^kubectl apply or Terraform/,
    'kubectl_manifest',
  ],
  [
    'an applied copy alone',
    { annotations: lastApplied },
    /^kubectl apply or Terraform/,
    'kubectl_manifest',
  ],
  [
    'kubectl apply',
    { ...by('kubectl-client-side-apply'), annotations: lastApplied },
    /^kubectl apply also/,
  ],
  [
    'Argo CD',
    { annotations: { ...lastApplied, 'argocd.argoproj.io/tracking-id': 'x' } },
    /^Argo CD/,
  ],
  ['Flux', by('kustomize-controller', 'Apply'), /^Flux/],
  ['Helm', { annotations: { 'meta.helm.sh/release-name': 'x' } }, /^Helm/],
  ['an unknown applier', by('fleet', 'Apply'), /"fleet"/],
  [
    'a managed-by label',
    { labels: { 'app.kubernetes.io/managed-by': 'ansible' } },
    /"ansible"/,
  ],
  [
    'an owner',
    { ownerReferences: [{ kind: 'Object', name: 'web' }] },
    /Object "web"/,
  ],
];

it.each(
  traces.map(([name, metadata, message, type]) => ({
    name,
    metadata,
    message,
    type,
  })),
)('warns of $name', ({ metadata, message, type }) => {
  const { findings, files } = handOverFrom(writersOf({ metadata }), 'web-1');

  expect(findings).toMatchObject([
    { severity: 'warning', message: expect.stringMatching(message) },
  ]);
  const text = files.map(({ content }) => content).join('');
  const address = type && `${type}.web_1`;
  expect(/^removed \{\n {2}from = (.*)/m.exec(text)?.[1]).toBe(address);
  expect(/^terraform state rm (.*)/m.exec(text)?.[1]).toBe(address);
});

it.each([
  { name: 'Gardener', metadata: by('gardenlet', 'Apply') },
  { name: 'a single edit', metadata: by('kubectl-edit') },
  { name: 'a writer of the status', metadata: by('probe', 'Apply', 'status') },
  { name: 'a Shoot without traces', metadata: {} },
])('sees no other writer in $name', ({ metadata }) => {
  expect(writersOf({ metadata })).toEqual([]);
});
