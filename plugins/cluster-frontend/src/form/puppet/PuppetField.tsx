import type { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import type { JsonObject } from '@backstage/types';
import { Alert, Flex } from '@backstage/ui';
import { puppetOptionsSchema } from '@slipway/plugin-cluster-common/internal';
import type { JSX } from 'react';
import { z } from 'zod';
import { useClusterForm } from '../FormContext';
import { OptionsStatus } from '../OptionsStatus';
import { DefaultsNotice } from '../spec/DefaultsNotice';
import { DraftSpec } from '../spec/DraftSpec';
import { withMissing } from '../spec/paths';
import { type Presets, presetFor, presetsSchema } from '../spec/presets';
import { useDefaults } from '../spec/useDefaults';
import { TemplateMistake } from '../TemplateMistake';
import { useTargetOptions } from '../useTargetOptions';
import { ClusterEditor } from './editors/ClusterEditor';
import { pathOf, urlKey, versionKey } from './hiera';
import { HieraImport } from './HieraImport';

const fieldOptionsSchema = z.object({ defaults: presetsSchema.prefault({}) });

function NewCluster({ presets }: { presets: Presets }): JSX.Element {
  const { values } = useClusterForm();
  const { target, environment = 'development', spec } = values;
  const query = useTargetOptions(target, puppetOptionsSchema);
  const offer = query.data;
  const specDefaults = useDefaults(
    target && offer
      ? withMissing(presetFor(presets, { target, environment }), {
          hosts: [],
          [pathOf(versionKey)]:
            offer.defaults[versionKey] ?? offer.versions.at(0),
          [pathOf(urlKey)]: offer.controlPlaneUrls.at(0),
        })
      : undefined,
  );

  return (
    <Flex direction="column" gap="4">
      {!target && <Alert icon title="Choose a target to see what it offers." />}
      <OptionsStatus query={query} />
      {target && spec && (
        <HieraImport target={target} spec={spec} onImport={specDefaults.load} />
      )}
      <DefaultsNotice {...specDefaults} />
      <DraftSpec>
        {draft => <ClusterEditor {...draft} offer={offer} />}
      </DraftSpec>
    </Flex>
  );
}

/** The `spec` parameter of a cluster on hosts that Puppet manages. */
export function PuppetField({
  uiSchema,
}: FieldExtensionComponentProps<JsonObject>): JSX.Element {
  const options = fieldOptionsSchema.safeParse(uiSchema['ui:options'] ?? {});
  return options.success ? (
    <NewCluster presets={options.data.defaults} />
  ) : (
    <TemplateMistake error={options.error} />
  );
}
