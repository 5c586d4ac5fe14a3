import { openShiftDefaults } from '@slipway/plugin-cluster-common/internal';
import partition from 'lodash/partition';
import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { plainChoices } from '../../inputs/choices';
import { CountInput } from '../../inputs/CountInput';
import { Row, Section } from '../../inputs/layout';
import { bindText, type EditorProps } from '../../spec/editor';
import {
  itemPaths,
  listAt,
  numberAt,
  textAt,
  withValues,
} from '../../spec/paths';
import { paths } from '../paths';
import { RangesInput } from './RangesInput';

const { machineNetwork, serviceNetwork, clusterNetwork } = paths;

export function NetworksSection(props: EditorProps): JSX.Element {
  const { spec, onChange, findings } = props;
  const rangesAt = (path: string): string[] =>
    itemPaths(spec, path).flatMap(item => textAt(spec, `${item}.cidr`) ?? []);
  const machines = rangesAt(machineNetwork);
  const pods = rangesAt(clusterNetwork);
  const hostPrefix = numberAt(spec, `${clusterNetwork}[0].hostPrefix`);
  const [ofPrefix, ofPods] = partition(
    findingsAt(findings, clusterNetwork),
    ({ path }) => path.endsWith('.hostPrefix'),
  );

  // An entry needs both of its fields, and all entries the same prefix.
  const setPods = (
    ranges: string[] | undefined,
    bits: number = openShiftDefaults.hostPrefix,
  ): void =>
    onChange(
      withValues(spec, {
        [clusterNetwork]: ranges?.map(cidr => ({ cidr, hostPrefix: bits })),
      }),
    );

  return (
    <Section
      title="Networks"
      summary={`Machines ${machines.join(', ') || openShiftDefaults.machineNetwork}, pods ${pods.join(', ') || openShiftDefaults.clusterNetwork}`}
      findings={findingsAt(findings, paths.networking)}
    >
      <Row>
        <RangesInput
          label="Machine networks"
          hint="They hold both subnets."
          placeholder={openShiftDefaults.machineNetwork}
          value={machines}
          onChange={ranges =>
            onChange(
              withValues(spec, {
                [machineNetwork]: ranges?.map(cidr => ({ cidr })),
              }),
            )
          }
          findings={findingsAt(findings, machineNetwork)}
        />
        <RangesInput
          label="Service network"
          placeholder={openShiftDefaults.serviceNetwork}
          value={listAt(spec, serviceNetwork).map(String)}
          onChange={ranges =>
            onChange(withValues(spec, { [serviceNetwork]: ranges }))
          }
          findings={findingsAt(findings, serviceNetwork)}
        />
        <ChoiceInput
          {...bindText(props, paths.networkType)}
          label="Network plugin"
          unsetLabel="Default (OVNKubernetes)"
          choices={plainChoices(['OVNKubernetes'])}
        />
      </Row>
      <Row>
        <RangesInput
          label="Pod networks"
          placeholder={openShiftDefaults.clusterNetwork}
          value={pods}
          onChange={ranges => setPods(ranges, hostPrefix)}
          findings={ofPods}
        />
        <CountInput
          label="Host prefix"
          hint={`Each node's share of the pod network. The default is ${openShiftDefaults.hostPrefix}.`}
          value={hostPrefix}
          onChange={bits =>
            setPods(
              pods.length > 0 ? pods : [openShiftDefaults.clusterNetwork],
              bits,
            )
          }
          findings={ofPrefix}
        />
      </Row>
    </Section>
  );
}
