import '../../__testUtils__/desktopScreen';
import { renderInTestApp } from '@backstage/frontend-test-utils';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import type { Cluster } from '@slipway/plugin-cluster-common';
import { act, screen, waitFor } from '@testing-library/react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'react-router-dom';
import {
  clusters,
  no,
  profile,
  yes,
} from '../../__testUtils__/clusterFixtures';
import { plan, requestIn } from '../../__testUtils__/requestFixtures';
import { clusterApiRef } from '../../api/clusterApiRef';
import { ClusterQueryProvider } from '../../api/ClusterQueryProvider';
import { north } from '../../form/__testUtils__/fixtures';
import { fill, press, target, user } from '../../form/__testUtils__/renderForm';
import { requestsRouteRef } from '../../routes';
import { ChangeMenu } from '../ChangeMenu';

const pool = (name: string) => ({
  name,
  minimum: 1,
  maximum: 2,
  machine: { type: 'small', image: { name: 'linux', version: '8.2.0' } },
  zones: ['n-c', 'n-b'],
});

export const shoot = (more: object = {}) => ({
  spec: {
    cloudProfile: { kind: 'CloudProfile', name: 'north-cloud' },
    region: 'north-1',
    kubernetes: { version: '1.30.2' },
    provider: { type: 'openstack', workers: [pool('a'), pool('b')] },
    maintenance: { timeWindow: { begin: '020000+0100', end: '040000+0100' } },
    hibernation: { schedules: [{ start: '0 19 * * *' }] },
    ...more,
  },
});

const actions = [
  { id: 'hibernate', title: 'Hibernate', description: 'Stops it.', ...yes },
  {
    id: 'retry',
    title: 'Retry',
    description: 'Tries again.',
    ...no('Nothing has failed.'),
  },
];

export const submitButton = () =>
  screen
    .getByText(/^(Submit request|Request deletion|Run now|Delete now)$/)
    .closest('button')!;

export async function openForm(label: string, menu = 'Change') {
  await press(menu);
  await user.click(
    await screen.findByText(label, { selector: '[role=menuitem] *' }),
  );
  await screen.findByText('What will happen');
  await waitFor(() =>
    expect(screen.queryByText(/^Asking the target/)).toBeNull(),
  );
}

function Address() {
  const { pathname, search } = useLocation();
  return <p>At {pathname + search}</p>;
}

/** The menu of a cluster, against canned answers of the backend. */
export async function renderMenu(
  given: Partial<Cluster> = {},
  {
    answers = {} as object,
    path = '/',
    ui = (cluster: Cluster): ReactNode => <ChangeMenu cluster={cluster} />,
  } = {},
) {
  const api = {
    getCaller: async () => ({ ...profile, groups: ['group:default/team-a'] }),
    listBudgets: async () => [],
    listTargets: async () => [target('north')],
    getTargetOptions: async () => north,
    getOutlook: async () => ({ upcoming: [], actions }),
    plan: jest.fn(async (_: any) => plan),
    createRequest: jest.fn(async (_: any) => requestIn('pending')),
    ...answers,
  };
  const groups = ['team-a', 'team-b'].map(name => ({
    kind: 'Group',
    metadata: { name },
  }));
  let refresh: (changed: Partial<Cluster>) => void;
  function Page() {
    const [cluster, setCluster] = useState({
      ...clusters.healthy,
      spec: shoot(),
      ...given,
    } as Cluster);
    refresh = changed => setCluster({ ...cluster, ...changed });
    return (
      <ClusterQueryProvider>
        {ui(cluster)}
        <Address />
      </ClusterQueryProvider>
    );
  }
  await renderInTestApp(<Page />, {
    initialRouteEntries: [path],
    mountedRoutes: { '/cluster-requests': requestsRouteRef },
    apis: [
      [clusterApiRef, api],
      [catalogApiRef, { getEntities: async () => ({ items: groups }) }],
    ] as never,
  });
  await screen.findByText(/^At /);

  return {
    api,
    /** As the page's live refresh does. */
    refresh: (changed: Partial<Cluster>) => act(() => refresh(changed)),
    /** Gives a reason, submits, and resolves to what was asked of the cluster. */
    async submit() {
      await fill('Reason', 'Load tests');
      await waitFor(() => expect(submitButton()).toBeEnabled());
      await user.click(submitButton());
      await waitFor(() => expect(api.createRequest).toHaveBeenCalled());
      const {
        target: _,
        name,
        digest,
        reason,
        ...intent
      } = api.createRequest.mock.lastCall![0];
      return intent;
    },
  };
}
