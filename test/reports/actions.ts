import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import type { TemplateAction } from '@backstage/plugin-scaffolder-node';
import { map, uniq } from 'lodash';
import { zodToJsonSchema } from 'zod-to-json-schema';
import { z } from 'zod/v3';
import { registerActions } from '../../plugins/cluster-backend/src/actions/registerActions';
import { createExportAction } from '../../plugins/scaffolder-actions/src/exportAction';
import { createPlanAction } from '../../plugins/scaffolder-actions/src/planAction';
import { createRequestAction } from '../../plugins/scaffolder-actions/src/requestAction';
import { createStepActions } from '../../plugins/scaffolder-actions/src/stepActions';
import { generatedNotice, type Schema, table, typeOf } from './markdown';

type Described = Pick<
  TemplateAction,
  'id' | 'description' | 'schema' | 'examples'
>;

/** No action is run. */
const noServices = {} as never;

function describeFields(
  title: string,
  { properties = {}, required = [] }: Schema = {},
): string {
  const rows = Object.entries(properties).map(([name, field]) => [
    `\`${name}\``,
    typeOf(field),
    required.includes(name) ? 'Yes' : 'No',
    field.description ?? '',
  ]);
  return rows.length > 0
    ? table([title, 'Type', 'Required', 'Meaning'], rows)
    : '';
}

function describeSchema({ schema }: Described): string {
  return [
    describeFields('Input', schema?.input as Schema),
    describeFields('Output', schema?.output as Schema),
  ].join('\n\n');
}

function describeAction(action: Described): string[] {
  return [
    `### \`${action.id}\``,
    action.description ?? '',
    describeSchema(action),
    ...(action.examples ?? []).flatMap(({ description, example }) => [
      description,
      `\`\`\`yaml\n${example}\`\`\``,
    ]),
  ];
}

function registeredActions(): Described[] {
  const actions: Described[] = [];
  const actionsRegistry: ActionsRegistryService = {
    register({ name, description, schema }) {
      const [input, output] = [schema.input, schema.output].map(
        make => zodToJsonSchema(make(z) as never) as object,
      );
      actions.push({
        id: `cluster:${name}`,
        description,
        schema: { input, output },
      });
    },
  };
  registerActions({
    actionsRegistry,
    appUrl: '',
    auth: noServices,
    discovery: noServices,
  });
  return actions;
}

export function describeActions(): string {
  const forTemplates = [
    createRequestAction,
    createPlanAction,
    createExportAction,
  ].map((create): Described => create(noServices));
  const steps: Described[] = createStepActions(noServices);
  const registered = registeredActions();
  const ids = map([...forTemplates, ...steps, ...registered], 'id');
  if (uniq(ids).length < ids.length) {
    throw new Error('Two actions have one id.');
  }
  return [
    generatedNotice,
    '# Actions',
    '## For your templates',
    ...forTemplates.flatMap(describeAction),
    '## In the actions registry',
    'Add `cluster` to `backend.actions.pluginSources` to offer these to MCP clients and to templates. Each has the rights of its caller. None of them votes.',
    ...registered.flatMap(describeAction),
    '## Steps',
    'Only the run templates that Slipway launches can use these. They share one schema.',
    ...uniq(steps.map(describeSchema)),
    table(
      ['Action', 'What it does'],
      steps.map(({ id, description = '' }) => [`\`${id}\``, description]),
    ),
  ].join('\n\n');
}
