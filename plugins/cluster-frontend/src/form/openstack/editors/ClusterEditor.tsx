import { Flex } from '@backstage/ui';
import type { JSX } from 'react';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { plainChoices } from '../../inputs/choices';
import { Row, Section } from '../../inputs/layout';
import { findingsAt } from '../../findings';
import { bindText } from '../../spec/editor';
import { CloudOptionsEditor, describeOptions } from './CloudOptionsEditor';
import { DeployedEditor } from './DeployedEditor';
import { MachinesEditor } from './MachinesEditor';
import { NetworkEditor } from './NetworkEditor';
import type { OpenStackEditorProps } from './props';

const kindHints = {
  'in-tree': 'This version has the OpenStack cloud provider built in.',
  external: "This version gets OpenStack's external cloud controller.",
};

/** The few things that most people choose, then the cloud provider in a folded section. */
export function ClusterEditor(props: OpenStackEditorProps): JSX.Element {
  const { spec, distribution, offer, findings } = props;
  const { versionPath, networkPlugin, optionsPath } = distribution;
  return (
    <Flex direction="column" gap="4">
      {versionPath && networkPlugin && (
        <Row>
          <ChoiceInput
            {...bindText(props, versionPath)}
            label="Kubernetes version"
            hint={kindHints[distribution.cloudProviderKind(spec)]}
            choices={offer && plainChoices(offer.versions)}
          />
          <ChoiceInput
            {...bindText(props, networkPlugin.path)}
            label="Network plugin"
            hint="It cannot be changed later."
            choices={plainChoices(networkPlugin.names)}
          />
        </Row>
      )}
      <NetworkEditor {...props} />
      <DeployedEditor {...props} />
      <MachinesEditor {...props} />
      <Section
        title="Cloud provider options"
        summary={describeOptions(spec, distribution)}
        findings={findingsAt(findings, optionsPath)}
      >
        <CloudOptionsEditor {...props} />
      </Section>
    </Flex>
  );
}
