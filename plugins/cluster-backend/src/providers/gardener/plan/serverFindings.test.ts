import { KubernetesApiError } from '../../../connectors/kubernetes';
import { findingsOfRefusal } from './serverFindings';

const forbidden = 'shoots.core.gardener.cloud "web" is forbidden: ';

it.each<[string, number, string, string[]]>([
  [
    'unknown fields',
    400,
    'strict decoding error: unknown field "spec.a", unknown field "spec.b[0].c"',
    ['spec.a', 'spec.b[0].c'],
  ],
  [
    'a mistyped field',
    400,
    'json: cannot unmarshal string into Go struct field KubeletConfig.spec.kubernetes.kubelet.maxPods of type int32',
    ['spec.kubernetes.kubelet.maxPods'],
  ],
  [
    'fields in a sentence',
    403,
    `${forbidden}[spec.region: Unsupported value: "x": supported values: "a", "b", spec.provider.workers[0].zones[1]: Duplicate value: "a"]`,
    ['spec.region', 'spec.provider.workers[0].zones[1]'],
  ],
  [
    "a webhook's field",
    403,
    'admission webhook "v" denied the request: spec.networking.nodes: Required value',
    ['spec.networking.nodes'],
  ],
  [
    'an unknown profile',
    500,
    'could not find referenced cloud profile',
    ['spec.cloudProfile'],
  ],
  ['no field', 403, `${forbidden}quota limits exceeded`, ['']],
])('finds the paths of %s', (_, code, message, paths) => {
  const findings = findingsOfRefusal(new KubernetesApiError(code, { message }));
  expect(findings.map(({ path }) => path)).toEqual(paths);
});

it("reads a 422's causes, and gives the name its place in the intent", () => {
  const causes = [
    { field: 'metadata.name', message: 'Too long' },
    { field: '<nil>', message: 'some validation rules were not checked' },
  ];
  expect(
    findingsOfRefusal(new KubernetesApiError(422, { details: { causes } })),
  ).toMatchObject([
    { path: 'name', message: 'Gardener refuses this. Too long' },
  ]);
});
