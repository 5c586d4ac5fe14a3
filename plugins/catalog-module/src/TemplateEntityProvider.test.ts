import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { templateEntityV1beta3Validator } from '@backstage/plugin-scaffolder-common';
import {
  formTemplateName,
  type Operation,
  providerDeclarations,
  runTemplateName,
} from '@slipway/plugin-cluster-common';
import { TemplateEntityProvider } from './TemplateEntityProvider';

describe('TemplateEntityProvider', () => {
  it('registers the form, and a run template for each operation that has steps', async () => {
    const applyMutation = jest.fn();
    await new TemplateEntityProvider(
      resolvePackagePath('@slipway/cluster-templates'),
    ).connect({ applyMutation, refresh: jest.fn() });
    const templates = applyMutation.mock.calls[0][0].entities.map(
      ({ entity }) => entity,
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
