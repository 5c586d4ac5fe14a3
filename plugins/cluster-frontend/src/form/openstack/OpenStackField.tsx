import type { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import type { JsonObject } from '@backstage/types';
import { Alert, Flex } from '@backstage/ui';
import { openStackOptionsSchema } from '@slipway/plugin-cluster-common/internal';
import type { JSX } from 'react';
import { z } from 'zod';
import { useClusterForm } from '../FormContext';
import { OptionsStatus } from '../OptionsStatus';
import { DefaultsNotice } from '../spec/DefaultsNotice';
import { DraftSpec } from '../spec/DraftSpec';
import { ImportSection } from '../spec/ImportSection';
import { useDefaults } from '../spec/useDefaults';
import { TemplateMistake } from '../TemplateMistake';
import { useTargetOptions } from '../useTargetOptions';
import { type Setting, completeSpec, fieldOptionsSchema } from './defaults';
import { distributions } from './distributions';
import { ClusterEditor } from './editors/ClusterEditor';

const settingsSchema = fieldOptionsSchema.extend({
  provider: z.enum(['rke', 'rancher', 'mirantis']),
});

function NewCluster(
  props: Pick<Setting, 'distribution' | 'organisation'>,
): JSX.Element {
  const { distribution } = props;
  const { values } = useClusterForm();
  const { target, environment = 'development', name } = values;
  const query = useTargetOptions(target, openStackOptionsSchema);
  const offer = query.data;
  const setting =
    target && offer
      ? { ...props, offer, target, environment, name }
      : undefined;
  const specDefaults = useDefaults(setting && completeSpec({}, setting));

  return (
    <Flex direction="column" gap="4">
      {!target && <Alert icon title="Choose a target to see what it offers." />}
      <OptionsStatus query={query} />
      {/* Most files hold only part of a spec, and the rest depends on the target. */}
      {setting && (
        <ImportSection
          {...distribution.file}
          onImport={item =>
            specDefaults.load({
              name: item.name,
              spec: completeSpec(item.spec, {
                ...setting,
                name: item.name || name,
              }),
            })
          }
        />
      )}
      <DefaultsNotice {...specDefaults} />
      <DraftSpec>
        {draft => (
          <ClusterEditor {...draft} distribution={distribution} offer={offer} />
        )}
      </DraftSpec>
    </Flex>
  );
}

/** The `spec` parameter of a cluster on OpenStack servers, from defaults or a file. */
export function OpenStackField({
  uiSchema,
}: FieldExtensionComponentProps<JsonObject>): JSX.Element {
  const { provider } = useClusterForm();
  const settings = settingsSchema.safeParse({
    ...uiSchema['ui:options'],
    provider,
  });
  return settings.success ? (
    <NewCluster
      distribution={distributions[settings.data.provider]}
      organisation={settings.data.defaults}
    />
  ) : (
    <TemplateMistake error={settings.error} />
  );
}
