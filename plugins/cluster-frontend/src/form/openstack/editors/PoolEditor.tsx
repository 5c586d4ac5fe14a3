import type { JsonObject } from '@backstage/types';
import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { CountInput } from '../../inputs/CountInput';
import { Row, Section } from '../../inputs/layout';
import { TextInput } from '../../inputs/TextInput';
import { bindNumber, bindText } from '../../spec/editor';
import { listAt, textAt } from '../../spec/paths';
import { flavorChoices, imageChoices } from '../offer';
import type { OpenStackEditorProps } from './props';
import { RolesInput } from './RolesInput';

export function poolTitle(spec: JsonObject, pool: string): string {
  return `Pool: ${textAt(spec, `${pool}.name`) ?? 'unnamed'}`;
}

export function poolRoles(spec: JsonObject, pool: string): string {
  return listAt(spec, `${pool}.roles`).join(', ');
}

export function PoolEditor(
  props: OpenStackEditorProps & { pool: string },
): JSX.Element {
  const { spec, pool, offer, findings } = props;
  const zone = bindText(props, `${pool}.zone`);
  const disk = bindNumber(props, `${pool}.diskGiB`);
  const folded = ['name', 'roles', 'zone', 'diskGiB'];
  return (
    <>
      <Row>
        <CountInput {...bindNumber(props, `${pool}.count`)} label="Servers" />
        <ChoiceInput
          {...bindText(props, `${pool}.flavor`)}
          label="Flavor"
          choices={offer && flavorChoices(offer)}
        />
        <ChoiceInput
          {...bindText(props, `${pool}.image`)}
          label="Image"
          choices={offer && imageChoices(offer)}
        />
      </Row>
      <Section
        title="Name, roles, zone and disk"
        summary={[
          poolRoles(spec, pool) || 'no role',
          zone.value ?? 'any zone',
          disk.value ? `${disk.value} GiB volume` : "the flavor's disk",
        ].join(' · ')}
        findings={findingsAt(findings, ...folded.map(key => `${pool}.${key}`))}
      >
        <Row>
          <TextInput {...bindText(props, `${pool}.name`)} label="Pool name" />
          <TextInput
            {...zone}
            label="Availability zone"
            hint="If it is empty, the cloud chooses."
          />
          <CountInput
            {...disk}
            label="Boot volume (GiB)"
            hint="If it is empty, the flavor's own disk is used."
          />
        </Row>
        <RolesInput {...props} item={pool} />
      </Section>
    </>
  );
}
