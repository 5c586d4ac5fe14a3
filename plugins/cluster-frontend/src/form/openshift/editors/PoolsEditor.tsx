import {
  openShiftDefaults,
  openShiftDiskTypes,
  openShiftMinimums,
} from '@slipway/plugin-cluster-common/internal';
import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { plainChoices } from '../../inputs/choices';
import { ChoicesInput } from '../../inputs/ChoicesInput';
import { CountInput } from '../../inputs/CountInput';
import { Item, Row, Section } from '../../inputs/layout';
import { bindNumber, bindText } from '../../spec/editor';
import { listAt, textAt, withValues } from '../../spec/paths';
import { machinesPath, paths } from '../paths';
import { regionOf } from '../place';
import type { OpenShiftEditorProps } from './props';

type PoolProps = OpenShiftEditorProps & { pool: 'controlPlane' | 'workers' };

/** What a pool gets that sets nothing itself. */
function inherited({
  spec,
}: OpenShiftEditorProps): Record<
  'machineType' | 'diskType' | 'diskSizeGB',
  string | number
> {
  const shared = (key: string): string | undefined =>
    textAt(spec, `${paths.allMachines}.${key}`);
  return {
    machineType: shared('type') ?? openShiftDefaults.machineType,
    diskType: shared('osDisk.diskType') ?? openShiftDefaults.diskType,
    diskSizeGB: shared('osDisk.diskSizeGB') ?? openShiftDefaults.diskSizeGB,
  };
}

function TypeInput(props: PoolProps & { label: string }): JSX.Element {
  const { spec, offer, pool, label } = props;
  const least = openShiftMinimums[pool];
  const types = regionOf(spec, offer)?.machineTypes.filter(
    ({ cpus, memoryMb }) => cpus >= least.cpus && memoryMb >= least.memoryMb,
  );
  return (
    <ChoiceInput
      {...bindText(props, `${machinesPath(paths[pool])}.type`)}
      label={label}
      unsetLabel={`Default (${inherited(props).machineType})`}
      choices={types?.map(({ name, cpus, memoryMb }) => ({
        id: name,
        label: `${name} (${cpus} vCPU, ${Math.round(memoryMb / 1024)} GiB)`,
      }))}
    />
  );
}

function PoolDetails(props: PoolProps & { title: string }): JSX.Element {
  const { spec, onChange, offer, findings, pool, title } = props;
  const { diskType, diskSizeGB } = inherited(props);
  const diskTypes = openShiftDiskTypes.filter(
    type => pool === 'workers' || type !== openShiftMinimums.tooSlowForEtcd,
  );
  const machines = machinesPath(paths[pool]);
  const zones = `${machines}.zones`;
  const region = regionOf(spec, offer);
  return (
    <Item title={title}>
      <ChoicesInput
        label="Zones"
        hint="With none chosen, the plan picks them."
        choices={region && plainChoices(region.zones)}
        value={listAt(spec, zones).map(String)}
        onChange={chosen => onChange(withValues(spec, { [zones]: chosen }))}
        findings={findingsAt(findings, zones)}
      />
      <Row>
        <ChoiceInput
          {...bindText(props, `${machines}.osDisk.diskType`)}
          label="Disk type"
          unsetLabel={`Default (${diskType})`}
          choices={plainChoices(diskTypes)}
        />
        <CountInput
          {...bindNumber(props, `${machines}.osDisk.diskSizeGB`)}
          label="Disk size in GB"
          hint={`The default is ${diskSizeGB}.`}
        />
      </Row>
    </Item>
  );
}

export function PoolsEditor(props: OpenShiftEditorProps): JSX.Element {
  const details = [paths.controlPlane, paths.workers]
    .map(machinesPath)
    .flatMap(machines => [`${machines}.zones`, `${machines}.osDisk`]);
  return (
    <>
      <Item title="Machines" summary="The control plane has three.">
        <Row>
          <CountInput
            {...bindNumber(props, paths.workerCount)}
            label="Workers"
            hint="The one setting that can change later."
          />
          <TypeInput {...props} pool="workers" label="Worker type" />
          <TypeInput
            {...props}
            pool="controlPlane"
            label="Control-plane type"
          />
        </Row>
      </Item>
      <Section
        title="Zones and disks"
        summary="For the workers and the control plane"
        findings={findingsAt(props.findings, ...details)}
      >
        <PoolDetails {...props} pool="workers" title="Workers" />
        <PoolDetails {...props} pool="controlPlane" title="Control plane" />
      </Section>
    </>
  );
}
