import { Alert, Flex, Tab, TabList, TabPanel, Tabs } from '@backstage/ui';
import type { Profile } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { ClusterQueryProvider } from '../api/ClusterQueryProvider';
import { useCaller } from '../api/queries';
import { readable } from '../ui/format';
import { PageBody, PageTitle } from '../ui/layout';
import { Loaded, NotPermitted } from '../ui/Loaded';
import { Notice } from '../ui/Notice';
import { useListParams } from '../ui/useListParams';
import styles from './audit.module.css';
import { AuditFilters, LogFilters } from './AuditFilters';
import { readFilters } from './filters';
import { LogView } from './LogView';
import { ReportView } from './ReportView';
import { ClearFilters } from './Results';
import { SignedExport } from './SignedExport';
import { Verification } from './Verification';

const views = [
  { id: 'report', label: 'Report' },
  { id: 'log', label: 'Log' },
  { id: 'proof', label: 'Verify and export' },
];

function Views({ can }: Pick<Profile, 'can'>): JSX.Element {
  const params = useListParams();
  const { filters, problem } = readFilters(params.get);
  const list = { filters, params };
  const view = views.find(({ id }) => id === params.get('view')) ?? views[0];
  const unreadable = problem && (
    <Notice
      status="warning"
      title="These filters cannot be used"
      action={<ClearFilters params={params} />}
    >
      {problem}
    </Notice>
  );
  return (
    <Tabs
      selectedKey={view.id}
      onSelectionChange={id => params.set('view', `${id}`)}
    >
      <TabList aria-label="Views of the audit log">
        {views.map(({ id, label }) => (
          <Tab key={id} id={id}>
            {label}
          </Tab>
        ))}
      </TabList>
      <TabPanel id="report" className={styles.panel}>
        <Flex direction="column" gap="4">
          <AuditFilters {...list} />
          {unreadable || <ReportView {...list} />}
        </Flex>
      </TabPanel>
      <TabPanel id="log" className={styles.panel}>
        <Flex direction="column" gap="4">
          <AuditFilters {...list}>
            <LogFilters {...list} />
          </AuditFilters>
          {unreadable || <LogView {...list} />}
        </Flex>
      </TabPanel>
      <TabPanel id="proof" className={styles.panel}>
        <Flex direction="column" gap="4">
          <Verification />
          <SignedExport can={can} />
        </Flex>
      </TabPanel>
    </Tabs>
  );
}

function IfPermitted(): JSX.Element {
  const what = 'the audit log';
  return (
    <Loaded query={useCaller()} what={what}>
      {({ can }) =>
        can.audit.allowed ? (
          <>
            {!can.exportAudit.allowed && (
              <Alert
                icon
                title="You see only some clusters here"
                description="The portal's permission policy limits the report, its totals and the log to them."
              />
            )}
            <Views can={can} />
          </>
        ) : (
          <NotPermitted what={what} reason={readable(can.audit.reason ?? '')} />
        )
      }
    </Loaded>
  );
}

export function AuditPage(): JSX.Element {
  return (
    <ClusterQueryProvider>
      <PageBody>
        <PageTitle
          title="Audit log"
          subtitle="Who asked for what, who allowed it, and what was done."
        />
        <IfPermitted />
      </PageBody>
    </ClusterQueryProvider>
  );
}
