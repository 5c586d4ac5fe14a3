import { Text } from '@backstage/ui';
import { type Finding, findingSchema } from '@slipway/plugin-cluster-common';
import sortBy from 'lodash/sortBy';
import type { JSX } from 'react';
import { Code } from '../ui/Code';
import { readable } from '../ui/format';
import { RowItem, Rows } from '../ui/Rows';
import { StatusLabel } from '../ui/StatusLabel';
import { severityWords } from './planWords';

const gravestFirst = findingSchema.shape.severity.options;

export function FindingList(props: {
  findings: readonly Finding[];
}): JSX.Element | null {
  if (props.findings.length === 0) {
    return null;
  }
  const findings = sortBy(props.findings, finding =>
    gravestFirst.indexOf(finding.severity),
  );
  return (
    <Rows label="Findings">
      {findings.map(({ severity, path, message }, index) => (
        <RowItem
          key={index}
          lead={<StatusLabel word={severityWords[severity]} />}
        >
          <span>{readable(message)}</span>
          {path && (
            <Text color="secondary">
              <Code>{path}</Code>
            </Text>
          )}
        </RowItem>
      ))}
    </Rows>
  );
}
