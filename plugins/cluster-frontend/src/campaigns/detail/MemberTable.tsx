import { Flex, useBreakpoint } from '@backstage/ui';
import type { Campaign, CampaignMember } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { RequestLink } from '../../audit/RequestLink';
import { type DataColumn, DataTable } from '../../ui/DataTable';
import { readable, shortName } from '../../ui/format';
import { Hint, Inline } from '../../ui/layout';
import { StatusLabel } from '../../ui/StatusLabel';
import { memberWords } from '../campaignWords';
import { nameWave } from './describeCampaign';
import { MemberName } from './MemberName';

type Column = DataColumn<CampaignMember>;

const cluster: Column = {
  label: 'Cluster',
  width: '25%',
  cell: member => (
    <>
      <MemberName member={member} />
      <Hint>{member.target}</Hint>
    </>
  ),
};

const line: Column = {
  label: 'Line',
  width: '5rem',
  cell: member => member.line,
};

const owner: Column = {
  label: 'Owner',
  width: '15%',
  cell: member => (
    <>
      {member.owner && shortName(member.owner)}
      <Hint>{member.environment}</Hint>
    </>
  ),
};

const wave: Column = {
  label: 'Wave',
  width: '7rem',
  cell: member => member.wave !== undefined && nameWave(member.wave),
};

const outcome: Column = {
  label: 'Outcome',
  cell: ({ state, message, requestId }) => (
    <Flex direction="column" gap="1">
      <Inline>
        <StatusLabel word={memberWords[state]} />
        {requestId && (
          <RequestLink id={requestId} small>
            Request
          </RequestLink>
        )}
      </Inline>
      {message && <span>{readable(message)}</span>}
    </Flex>
  ),
};

const narrow: Column = {
  label: 'Cluster',
  cell: member => (
    <Flex direction="column" gap="1" align="start">
      <MemberName member={member} />
      <Hint>
        {[
          member.line && `Line ${member.line}`,
          member.target,
          member.owner && shortName(member.owner),
          wave.cell(member),
        ]
          .filter(Boolean)
          .join(' · ')}
      </Hint>
      {outcome.cell(member)}
    </Flex>
  ),
};

export function MemberTable(props: {
  campaign: Campaign;
  members: CampaignMember[];
}): JSX.Element {
  const { change } = props.campaign;
  const fromFile = change.kind === 'adopt' && change.owners?.from !== 'label';
  const wide = [cluster, ...(fromFile ? [line] : []), owner, wave, outcome];
  return (
    <DataTable
      label="Clusters of the campaign"
      columns={useBreakpoint().up('md') ? wide : [narrow]}
      items={props.members}
      idOf={({ position }) => `${position}`}
    />
  );
}
