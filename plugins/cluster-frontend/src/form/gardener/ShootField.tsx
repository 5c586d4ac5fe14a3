import type { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import type { JsonObject } from '@backstage/types';
import { Alert, Flex } from '@backstage/ui';
import { gardenerOptionsSchema } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useClusterForm } from '../FormContext';
import { OptionsStatus } from '../OptionsStatus';
import { PlanStatus } from '../PlanStatus';
import { useTargetOptions } from '../useTargetOptions';
import { DefaultsNotice } from '../spec/DefaultsNotice';
import { ImportSection } from '../spec/ImportSection';
import { SpecViews } from '../spec/SpecViews';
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
  const { values, setValues, livePlan } = useClusterForm();
  const { target, environment = 'development', spec } = values;
  const query = useTargetOptions(target, gardenerOptionsSchema);
  const options = query.data;
  const defaults =
    target && options
      ? defaultShoot(organisation, options, { target, environment })
      : undefined;
  const specDefaults = useDefaults(defaults);
  const onChange = (changed: JsonObject): void => setValues({ spec: changed });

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
      {spec && (
        <SpecViews
          spec={spec}
          onChange={onChange}
          footer={<PlanStatus livePlan={livePlan} />}
        >
          <ShootEditor
            spec={spec}
            onChange={onChange}
            options={options}
            findings={livePlan.findings}
          />
        </SpecViews>
      )}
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
