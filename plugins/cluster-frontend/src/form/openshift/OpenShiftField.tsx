import type { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import type { JsonObject } from '@backstage/types';
import { Alert, Flex } from '@backstage/ui';
import { openShiftOptionsSchema } from '@slipway/plugin-cluster-common/internal';
import type { JSX } from 'react';
import { z } from 'zod';
import { useClusterForm } from '../FormContext';
import { OptionsStatus } from '../OptionsStatus';
import { DefaultsNotice } from '../spec/DefaultsNotice';
import { DraftSpec } from '../spec/DraftSpec';
import { ImportSection } from '../spec/ImportSection';
import { type Presets, presetFor, presetsSchema } from '../spec/presets';
import { useDefaults } from '../spec/useDefaults';
import { TemplateMistake } from '../TemplateMistake';
import { useTargetOptions } from '../useTargetOptions';
import { ClusterEditor } from './editors/ClusterEditor';
import { completeSpec } from './place';

const fieldOptionsSchema = z.object({ defaults: presetsSchema.prefault({}) });

function NewCluster({ presets }: { presets: Presets }): JSX.Element {
  const { values } = useClusterForm();
  const { target, environment = 'development' } = values;
  const query = useTargetOptions(target, openShiftOptionsSchema);
  const offer = query.data;
  const defaults =
    target && offer
      ? completeSpec(presetFor(presets, { target, environment }), offer)
      : undefined;
  const specDefaults = useDefaults(defaults);

  return (
    <Flex direction="column" gap="4">
      {!target && <Alert icon title="Choose a target to see what it offers." />}
      <OptionsStatus query={query} />
      {offer && (
        <ImportSection
          noun="config for openshift-install"
          formats="install-config.yaml of any release, less its pull secret"
          onImport={({ name, spec: imported }) =>
            specDefaults.load({
              name,
              // The installer's file names neither a release nor source ranges.
              spec: completeSpec({ ...defaults, ...imported }, offer),
            })
          }
        />
      )}
      <DefaultsNotice {...specDefaults} />
      <DraftSpec>
        {draft => <ClusterEditor {...draft} offer={offer} />}
      </DraftSpec>
    </Flex>
  );
}

/** The `spec` parameter of an OpenShift cluster in a shared VPC. */
export function OpenShiftField({
  uiSchema,
}: FieldExtensionComponentProps<JsonObject>): JSX.Element {
  const options = fieldOptionsSchema.safeParse(uiSchema['ui:options'] ?? {});
  return options.success ? (
    <NewCluster presets={options.data.defaults} />
  ) : (
    <TemplateMistake error={options.error} />
  );
}
