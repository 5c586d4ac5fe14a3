import type { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import type { JsonObject } from '@backstage/types';
import { Alert, Flex } from '@backstage/ui';
import { gardenerOptionsSchema } from '@slipway/plugin-cluster-common/internal';
import type { JSX } from 'react';
import { useClusterForm } from '../FormContext';
import { OptionsStatus } from '../OptionsStatus';
import { useTargetOptions } from '../useTargetOptions';
import { DefaultsNotice } from '../spec/DefaultsNotice';
import { DraftSpec } from '../spec/DraftSpec';
import { ImportSection } from '../spec/ImportSection';
import { useDefaults } from '../spec/useDefaults';
import { TemplateMistake } from '../TemplateMistake';
import {
  type OrganisationDefaults,
  defaultShoot,
  shootOptionsSchema,
} from './defaults';
import { ShootEditor } from './editors/ShootEditor';

function NewShoot({
  organisation,
}: {
  organisation: OrganisationDefaults;
}): JSX.Element {
  const { values } = useClusterForm();
  const { target, environment = 'development' } = values;
  const query = useTargetOptions(target, gardenerOptionsSchema);
  const options = query.data;
  const defaults =
    target && options
      ? defaultShoot(organisation, options, { target, environment })
      : undefined;
  const specDefaults = useDefaults(defaults);

  return (
    <Flex direction="column" gap="4">
      <ImportSection
        noun="Shoot"
        formats="Optional: start from your own YAML, JSON or Terraform"
        onImport={specDefaults.load}
      />
      {!target && <Alert icon title="Choose a target to see what it offers." />}
      <OptionsStatus query={query} />
      {options && !defaults && (
        <Alert
          icon
          title="There are no defaults for this target"
          description="The form has them for OpenStack. For AWS, Azure or GCP, import a Shoot."
        />
      )}
      <DefaultsNotice {...specDefaults} />
      <DraftSpec>
        {draft => <ShootEditor {...draft} options={options} />}
      </DraftSpec>
    </Flex>
  );
}

/** The `spec` parameter: a whole Shoot, from defaults or a file. */
export function ShootField({
  uiSchema,
}: FieldExtensionComponentProps<JsonObject>): JSX.Element {
  const options = shootOptionsSchema.safeParse(uiSchema['ui:options'] ?? {});
  return options.success ? (
    <NewShoot organisation={options.data.defaults} />
  ) : (
    <TemplateMistake error={options.error} />
  );
}
