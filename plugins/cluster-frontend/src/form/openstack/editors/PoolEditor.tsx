import type { JsonObject } from '@backstage/types';
import { Text } from '@backstage/ui';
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

/** What a pool that exists cannot change is shown as text. */
export function PoolEditor(
  props: OpenStackEditorProps & { pool: string; exists: boolean },
): JSX.Element {
  const { spec, pool, exists, offer, findings, distribution } = props;
  const flavor = bindText(props, `${pool}.flavor`);
  const zone = bindText(props, `${pool}.zone`);
  const disk = bindNumber(props, `${pool}.diskGiB`);
  const folded = ['name', 'roles', 'zone', 'diskGiB'];
  const keepsServers = exists && !distribution.replacesServers;
  const roles = poolRoles(spec, pool) || 'no role';
  const placing = [
    zone.value ?? 'any zone',
    disk.value ? `${disk.value} GiB volume` : "the flavor's disk",
  ];
  const fixed = keepsServers ? [roles, flavor.value, ...placing] : [roles];
  return (
    <>
      {exists && (
        <Text as="p" color="secondary">
          Fixed, like its name: {fixed.join(' · ')}. For other values, add a
          pool and then remove this one.
        </Text>
      )}
      <Row>
        <CountInput {...bindNumber(props, `${pool}.count`)} label="Servers" />
        {!keepsServers && (
          <ChoiceInput
            {...flavor}
            label="Flavor"
            choices={offer && flavorChoices(offer)}
          />
        )}
        <ChoiceInput
          {...bindText(props, `${pool}.image`)}
          label="Image"
          choices={offer && imageChoices(offer)}
        />
      </Row>
      {!keepsServers && (
        <Section
          title={exists ? 'Zone and disk' : 'Name, roles, zone and disk'}
          summary={(exists ? placing : [roles, ...placing]).join(' · ')}
          findings={findingsAt(
            findings,
            ...folded.map(key => `${pool}.${key}`),
          )}
        >
          <Row>
            {!exists && (
              <TextInput
                {...bindText(props, `${pool}.name`)}
                label="Pool name"
              />
            )}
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
          {!exists && <RolesInput {...props} item={pool} />}
        </Section>
      )}
    </>
  );
}
