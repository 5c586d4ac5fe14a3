import { Flex } from '@backstage/ui';
import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { plainChoices } from '../../inputs/choices';
import { Row, Section } from '../../inputs/layout';
import { TextInput } from '../../inputs/TextInput';
import { bindText } from '../../spec/editor';
import { textAt } from '../../spec/paths';
import { paths } from '../paths';
import { regionOf, withRegion, withSubnet } from '../place';
import { ExposureEditor } from './ExposureEditor';
import { NetworksSection } from './NetworksSection';
import { PoolsEditor } from './PoolsEditor';
import type { OpenShiftEditorProps } from './props';

function SubnetInput(
  props: OpenShiftEditorProps & { label: string; path: string },
): JSX.Element {
  const { spec, onChange, offer, findings, label, path } = props;
  const subnets = regionOf(spec, offer)?.subnets;
  return (
    <ChoiceInput
      {...bindText(props, path)}
      label={label}
      choices={subnets?.map(({ name, network, cidr }) => ({
        id: name,
        label: `${name} (${cidr} in ${network})`,
      }))}
      findings={findingsAt(findings, path, paths.network)}
      onChange={name => offer && onChange(withSubnet(spec, offer, path, name))}
    />
  );
}

function ProjectsSection(props: OpenShiftEditorProps): JSX.Element {
  const { spec, offer, findings } = props;
  const { baseDomain, serviceProject, hostProject, sshKey } = paths;
  const shown = [baseDomain, serviceProject, hostProject];
  return (
    <Section
      title="Domain, projects and SSH key"
      summary={shown.flatMap(path => textAt(spec, path) ?? []).join(', ')}
      findings={findingsAt(findings, ...shown, sshKey)}
    >
      <Row>
        <TextInput
          {...bindText(props, baseDomain)}
          label="Base domain"
          placeholder={offer?.baseDomain}
          hint="The cluster's name goes before it."
        />
        <ChoiceInput
          {...bindText(props, serviceProject)}
          label="Service project"
          choices={offer && plainChoices([offer.serviceProject])}
        />
        <ChoiceInput
          {...bindText(props, hostProject)}
          label="Host project"
          choices={offer && plainChoices([offer.hostProject])}
        />
      </Row>
      <TextInput
        {...bindText(props, sshKey)}
        label="SSH public key"
        placeholder="ssh-ed25519 AAAA…"
        hint="For the user core on every machine. Without one, a failed install is hard to look into."
      />
    </Section>
  );
}

/** The things that everybody chooses, then the rest in folded sections. */
export function ClusterEditor(props: OpenShiftEditorProps): JSX.Element {
  const { spec, onChange, offer } = props;
  return (
    <Flex direction="column" gap="4">
      <Row>
        <ChoiceInput
          {...bindText(props, paths.release)}
          label="OpenShift release"
          hint="You upgrade it later in the cluster's own console."
          choices={offer && plainChoices(offer.releases)}
        />
        <ChoiceInput
          {...bindText(props, paths.region)}
          label="Region"
          choices={offer && plainChoices(offer.regions.map(({ name }) => name))}
          onChange={name => offer && onChange(withRegion(spec, offer, name))}
        />
      </Row>
      <Row>
        <SubnetInput
          {...props}
          label="Control-plane subnet"
          path={paths.controlPlaneSubnet}
        />
        <SubnetInput
          {...props}
          label="Worker subnet"
          path={paths.computeSubnet}
        />
      </Row>
      <ExposureEditor {...props} />
      <PoolsEditor {...props} />
      <NetworksSection {...props} />
      <ProjectsSection {...props} />
    </Flex>
  );
}
