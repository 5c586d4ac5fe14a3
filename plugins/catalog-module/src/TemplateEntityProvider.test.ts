import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { ConfigReader } from '@backstage/config';
import { templateEntityV1beta3Validator } from '@backstage/plugin-scaffolder-common';
import type { Operation } from '@slipway/plugin-cluster-common';
import {
  formTemplateName,
  providerDeclarations,
  runTemplateName,
} from '@slipway/plugin-cluster-common/internal';
import { TemplateEntityProvider } from './TemplateEntityProvider';

async function registered(providers: string[], replaced?: string[]) {
  const targets = Object.fromEntries(
    providers.map(provider => [`my-${provider}`, { provider }]),
  );
  const provider = await TemplateEntityProvider.fromConfig(
    new ConfigReader({ cluster: { targets, templates: { replaced } } }),
    resolvePackagePath('@slipway/cluster-templates'),
  );
  const applyMutation = jest.fn();
  await provider.connect({ applyMutation, refresh: jest.fn() });
  return applyMutation.mock.calls[0][0].entities.map(({ entity }) => entity);
}

describe('TemplateEntityProvider', () => {
  it('leaves out providers without a target, and what the site has replaced', async () => {
    const templates = await registered(['rke'], [' Cluster-RKE-create']);

    expect(templates.map(({ metadata }) => metadata.name).sort()).toEqual(
      ['adopt', 'create', 'delete', 'update'].map(
        operation => `cluster-rke-${operation}-run`,
      ),
    );
  });

  it('refuses to replace a template that there is not', async () => {
    await expect(registered(['rke'], ['rke-create'])).rejects.toThrow(
      'cluster.templates.replaced: Slipway has no template "rke-create"',
    );
  });

  it('registers the form, and a run template for each operation that has steps', async () => {
    const templates = await registered(
      providerDeclarations.map(({ id }) => id),
    );

    const expected = providerDeclarations.flatMap(({ id, operations }) => [
      formTemplateName(id, 'create'),
      ...Object.entries(operations)
        .filter(([, steps]) => steps.length > 0)
        .map(([operation]) => runTemplateName(id, operation as Operation)),
    ]);
    expect(templates.map(template => template.metadata.name).sort()).toEqual(
      expected.sort(),
    );
    for (const template of templates) {
      expect(await templateEntityV1beta3Validator.check(template)).toBe(true);
    }
  });
});
