import type { JSX } from 'react';
import { findingsAt } from '../../form/findings';
import { HibernationEditor } from '../../form/gardener/editors/HibernationEditor';
import { paths } from '../../form/gardener/shoot';
import { FindingNote } from '../../form/inputs/FindingNote';
import { Row } from '../../form/inputs/layout';
import { TextInput } from '../../form/inputs/TextInput';
import { listAt } from '../../form/spec/paths';
import type { DraftProps } from './draft';

export function MaintenanceInputs(props: DraftProps): JSX.Element {
  const { draft, onChange, findings } = props;
  return (
    <Row>
      <TextInput
        label="Window begins"
        hint="Each day, in UTC, such as 22:00."
        value={draft.begin}
        onChange={begin => onChange({ begin })}
        findings={findingsAt(findings, 'change.begin')}
      />
      <TextInput
        label="Window ends"
        hint="From 30 minutes to 6 hours later."
        value={draft.end}
        onChange={end => onChange({ end })}
        findings={findingsAt(findings, 'change.end')}
      />
    </Row>
  );
}

export function HibernationInputs(props: DraftProps): JSX.Element {
  const { draft, onChange } = props;
  const { shoot = {} } = draft;
  const findings = props.findings.map(finding => ({
    ...finding,
    path: finding.path.replace('change.schedules', paths.schedules),
  }));
  return (
    <>
      <HibernationEditor
        spec={shoot}
        onChange={edited => onChange({ shoot: edited })}
        findings={findings}
      />
      {listAt(shoot, paths.schedules).length === 0 ? (
        <FindingNote
          severity="warning"
          message="Without a schedule, the campaign removes those that the clusters have."
        />
      ) : (
        <FindingNote
          severity="info"
          message="These replace the schedules that the clusters have."
        />
      )}
      {findings
        .filter(({ path }) => path === paths.schedules)
        .map(finding => (
          <FindingNote key={finding.message} {...finding} />
        ))}
    </>
  );
}
