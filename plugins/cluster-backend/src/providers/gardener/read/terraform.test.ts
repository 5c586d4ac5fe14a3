import { readShoots } from '.';

const kubectl = (body: string, more = '') =>
  `resource "kubectl_manifest" "web" {\n  yaml_body = ${body}\n${more}\n}\n`;
const object = (spec: string) =>
  `{ kind = "Shoot", metadata = { name = "web" }, spec = ${spec} }`;
const manifest = (spec: string) =>
  `resource "kubernetes_manifest" "web" {\n  manifest = ${object(spec)}\n}\n`;
/** The spec's text starts on line 6. */
const heredoc = (spec: string, more = '') =>
  kubectl(
    `<<YAML\nkind: Shoot\nmetadata: {name: web}\nspec:\n${spec}\nYAML`,
    more,
  );

const definitions = `
variable "size" {
  type    = number
  default = "3"
}
variable "on" { default = true }
variable "region" {}
locals {
  zones = ["a", "b"]
  pools = { small = { type = "m-\${var.size}" } }
  loop  = local.loop
}
`;

describe('readShoots with Terraform', () => {
  it.each([
    {
      name: 'a heredoc',
      text: heredoc('  version: 1.30\n  a: x\\n # note'),
      spec: { version: '1.30', a: 'x\\n' },
    },
    {
      name: 'an indented heredoc',
      text: kubectl(
        '<<-EOT\n    kind: Shoot\n\n    spec:\n      a: |\n        ${var.size} x\n        # ${var.size}\n  EOT',
      ),
      spec: { a: '3 x\n# 3\n' },
    },
    {
      name: 'CRLF and comments',
      text: `/* a */\n// b\n# c\n${heredoc('  a: 1')}`.replaceAll('\n', '\r\n'),
      spec: { a: 1 },
    },
    {
      name: 'escaped templates',
      text: heredoc('  a: $${HOME} %%{ if } $5 100%'),
      spec: { a: '${HOME} %{ if } $5 100%' },
    },
    {
      name: 'a quoted string',
      text: kubectl('"kind: Shoot\\nspec: {a: \\"\\u00e9 // ${var.size}\\"}"'),
      spec: { a: 'é // 3' },
    },
    {
      name: 'yamlencode',
      text: kubectl(`yamlencode(${object('{ version = 1.30, "b" : -1 }')})`),
      spec: { version: '1.30', b: -1 },
    },
    {
      name: 'jsonencode',
      text: kubectl(`jsonencode(${object('{ a = "no" }')})`),
      spec: { a: 'no' },
    },
    {
      name: 'kubernetes_manifest',
      text: manifest('{\n# note\na = [true, /* b */ 1,]\nb = null\n}'),
      spec: { a: [true, 1] },
    },
    {
      name: 'yamldecode and merge',
      text: manifest('merge(yamldecode("{a: 1, b: 1}"), null, { b = 2 })'),
      spec: { a: 1, b: 2 },
    },
    {
      name: 'defaults in their declared type',
      text: manifest('{ a = var.size, b = "${var.on}" }'),
      spec: { a: 3, b: true },
    },
    {
      name: 'parts of locals',
      text: manifest(
        '{ a = local.pools["small"].type, (local.zones[1]) = local.zones.0 }',
      ),
      spec: { a: 'm-3', b: 'a' },
    },
    {
      name: 'the branch that applies',
      text: manifest('{ a = var.on ? 1 : var.region }'),
      spec: { a: 1 },
    },
    {
      name: 'conversions',
      text: manifest('{ a = tostring(1), b = tonumber("2"), c = lower("C") }'),
      spec: { a: '1', b: 2, c: 'c' },
    },
    {
      name: 'values encoded into a heredoc',
      text: heredoc(
        '  a: ${jsonencode(local.zones)}\n  b:\n    ${indent(4, yamlencode(local.pools))}',
      ),
      spec: { a: ['a', 'b'], b: { small: { type: 'm-3' } } },
    },
  ])('reads $name', async ({ text, spec }) => {
    const { items } = await readShoots(text + definitions);
    expect(items.map(item => item.spec.spec)).toEqual([spec]);
  });

  it('warns that a default may be overridden', async () => {
    const { findings } = await readShoots(
      definitions + manifest('{ a = var.size }'),
    );
    expect(findings).toMatchObject([
      {
        severity: 'warning',
        message: expect.stringMatching(
          /^Line 2: var.size was read as its default/,
        ),
      },
    ]);
  });

  it('tells a generated domain by override_namespace', async () => {
    const { findings } = await readShoots(
      heredoc(
        '  dns: {domain: web.shop.example.com}',
        'override_namespace = "garden-shop"',
      ),
    );
    expect(findings.map(({ path }) => path)).toEqual([
      'metadata.namespace',
      'spec.dns.domain',
    ]);
  });

  it('names other resources, whatever they depend on', async () => {
    const secret = kubectl(
      '"kind: Secret\\ndata: {a: hunter2, b: ${var.region}}"',
    );
    const { items, findings } = await readShoots(
      `${secret}resource "dns_record" "a" {}\n${heredoc('  a: 1')}`,
    );
    expect(items).toHaveLength(1);
    expect(findings.map(({ message }) => message)).toEqual([
      'Line 1: Left out the Secret in kubectl_manifest.web, which is not a Shoot.',
      'Line 5: Left out the resource dns_record.a, which is not a Shoot.',
    ]);
  });

  it.each([
    {
      name: 'every missing value',
      text: heredoc(
        '  a: ${var.region}\n  b: ${local.other}\n  c: ${data.a.b.c}',
      ),
      causes: [
        /^Line 6: var.region has no default/,
        /^Line 7: local.other has no value/,
        /^Line 8: data.a/,
      ],
    },
    {
      name: 'values within what is not evaluated',
      text: heredoc(
        '  a: ${upper(var.zone)}\n  b: ${var.min + module.size.extra}\n  c: ${var.big ? data.a.b.c : 1}',
      ),
      causes: [
        /^Line 6: .*the function upper/,
        /^Line 6: var.zone has no value/,
        /^Line 7: .*operators/,
        /^Line 7: var.min has no value/,
        /^Line 7: module.size.extra has no value/,
        /^Line 8: var.big has no value/,
        /^Line 8: data.a.b.c has no value/,
      ],
    },
    {
      name: 'values beside a directive',
      text: heredoc('%{ if var.ha }\n  a: 1\n%{ endif }\n  b: ${var.name}'),
      causes: [
        /^Line 6: .*directives/,
        /^Line 6: var.ha has no value/,
        /^Line 9: var.name has no value/,
      ],
    },
    {
      name: "a template file's values",
      text: kubectl(
        'templatefile("${path.module}/a.tpl", { name = var.name })',
      ),
      causes: [/reads another file/, /^Line 2: var.name has no value/],
    },
    {
      name: 'another file',
      text: kubectl('file("shoot.yaml")'),
      causes: [/^Line 2: file\("shoot.yaml"\) reads another file/],
    },
    {
      name: 'a template file',
      text: kubectl('templatefile("a.tpl", {})'),
      causes: [/^Line 2: templatefile\("a.tpl"\)/],
    },
    {
      name: 'count',
      text: heredoc('  a: 1', 'count = 0'),
      causes: [/^Line 1: .*uses count/],
    },
    {
      name: 'for_each',
      text: kubectl('each.value', 'for_each = local.zones'),
      causes: [/^Line 1: .*uses for_each/],
    },
    {
      name: 'a directive',
      text: heredoc('%{ if var.on }\n  a: 1\n%{ endif }'),
      causes: [/^Line 6: .*%\{ if \}/],
    },
    {
      name: 'an operator',
      text: manifest('{ a = var.size + 1 }'),
      causes: [/^Line 2: .*operators/],
    },
    {
      name: 'a chain of conditions',
      text: manifest('{ a = true ? false : true ? 1 : 2 }'),
      causes: [/chain of conditions/],
    },
    {
      name: 'an unknown function',
      text: manifest('{ a = uuid() }'),
      causes: [/^Line 2: .*uuid\(\)/],
    },
    {
      name: 'a list in a string',
      text: heredoc('  a: ${local.zones}'),
      causes: [/^Line 6: Only text/],
    },
    {
      name: 'a placeholder',
      text: heredoc('  a: ${var.size}\n  b: <name>'),
      causes: [/^Line 7: <name>/],
    },
    {
      name: 'two documents in one body',
      text: heredoc('  a: 1\n---\nkind: Shoot'),
      causes: [/^Line 8: .*several documents/],
    },
    {
      name: 'gardener_shoot',
      text: 'resource "gardener_shoot" "a" {}',
      causes: [/^Line 1: .*Gardener Terraform provider/],
    },
    {
      name: 'a module',
      text: 'module "a" { source = "./a" }',
      causes: [/^Line 1: .*other files/],
    },
    { name: 'no resource', text: '', causes: [/no kubectl_manifest/] },
  ])('gives the cause for $name', async ({ text, causes }) => {
    const { items, findings } = await readShoots(text + definitions);
    expect(items).toEqual([]);
    expect(
      findings
        .filter(({ severity }) => severity === 'error')
        .map(({ message }) => message),
    ).toEqual(causes.map(cause => expect.stringMatching(cause)));
  });

  const doubling = Array.from(
    { length: 22 },
    (_, i) => `a${i + 1} = "\${local.a${i}}\${local.a${i}}"`,
  );

  it.each([
    {
      name: 'YAML that does not parse',
      text: heredoc('  a: 1\n\tb: 2'),
      cause: /^Line 7: .*tab/,
    },
    {
      name: 'an open heredoc',
      text: kubectl('<<YAML\nkind: Shoot'),
      cause: /^Line 2: .*heredoc/,
    },
    {
      name: 'a missing "="',
      text: 'locals {\n  a = 1\n  b 2\n}',
      cause: /^Line 3: .*not valid Terraform/,
    },
    {
      name: 'an attribute set twice',
      text: heredoc('  a: 1', 'yaml_body = ""'),
      cause: /^Line 8: .*twice/,
    },
    {
      name: 'a cycle',
      text: manifest('local.loop'),
      cause: /depends on itself/,
    },
    {
      name: 'deep nesting',
      text: manifest('['.repeat(5000) + ']'.repeat(5000)),
      cause: /^Line 2: .*50 levels/,
    },
    {
      name: 'a bomb of locals',
      text: `locals {\na0 = "xx"\n${doubling.join('\n')}\n}\n${kubectl('local.a22')}`,
      cause: /expand to more/,
    },
  ])('refuses $name', async ({ text, cause }) => {
    await expect(readShoots(text + definitions)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(cause),
    });
  });
});
