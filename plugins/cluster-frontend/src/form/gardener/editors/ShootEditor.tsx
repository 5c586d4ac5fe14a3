import { Flex } from '@backstage/ui';
import capitalize from 'lodash/capitalize';
import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { Row, Section } from '../../inputs/layout';
import { textAt } from '../../spec/paths';
import { describeHibernation } from '../hibernation';
import { describeWindow } from '../maintenance';
import { bindingReference, paths, profileReference } from '../shoot';
import { ControlPlaneEditor } from './ControlPlaneEditor';
import { HibernationEditor } from './HibernationEditor';
import { InfrastructureEditor } from './InfrastructureEditor';
import { MaintenanceEditor } from './MaintenanceEditor';
import { NetworkEditor } from './NetworkEditor';
import { PoolsEditor } from './PoolsEditor';
import type { ShootEditorProps } from './props';
import { VersionEditor } from './VersionEditor';

function summary(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

/** The few things that most people choose, then all else in folded sections. */
export function ShootEditor(props: ShootEditorProps): JSX.Element {
  const { spec, findings } = props;
  const tolerance = textAt(spec, paths.failureTolerance);
  return (
    <Flex direction="column" gap="4">
      <Row>
        <VersionEditor {...props} />
      </Row>
      <PoolsEditor {...props} />
      <Flex direction="column" gap="2">
        <Section
          title="Infrastructure"
          summary={summary(
            profileReference(spec)?.name,
            textAt(spec, paths.region),
            bindingReference(spec)?.name,
          )}
          findings={findingsAt(
            findings,
            paths.profile,
            paths.profileName,
            paths.infrastructure,
            paths.region,
            paths.credentialsBinding,
            paths.secretBinding,
          )}
        >
          <InfrastructureEditor {...props} />
        </Section>
        <Section
          title="Network"
          summary={summary(
            textAt(spec, paths.networkType),
            textAt(spec, paths.nodes),
            textAt(spec, paths.floatingPool),
          )}
          findings={findingsAt(
            findings,
            'spec.networking',
            paths.workerNetwork,
            paths.floatingPool,
            paths.loadBalancer,
          )}
        >
          <NetworkEditor {...props} />
        </Section>
        <Section
          title="Purpose and availability"
          summary={summary(
            capitalize(textAt(spec, paths.purpose) ?? 'evaluation'),
            tolerance
              ? `survives the loss of a ${tolerance}`
              : 'no high availability',
          )}
          findings={findingsAt(findings, paths.purpose, 'spec.controlPlane')}
        >
          <ControlPlaneEditor {...props} />
        </Section>
        <Section
          title="Maintenance"
          summary={describeWindow(spec)}
          findings={findingsAt(findings, 'spec.maintenance')}
        >
          <MaintenanceEditor {...props} optional />
        </Section>
        <Section
          title="Hibernation"
          summary={describeHibernation(spec)}
          findings={findingsAt(findings, 'spec.hibernation')}
        >
          <HibernationEditor {...props} />
        </Section>
      </Flex>
    </Flex>
  );
}
