import { signalChannels } from '@slipway/plugin-cluster-common';
import { screen, waitFor, within } from '@testing-library/react';
import { clusters, outlook, pageOf } from '../__testUtils__/clusterFixtures';
import { never, refusal, renderPortal } from '../__testUtils__/renderPortal';
import { requestIn, scalingIn } from '../__testUtils__/requestFixtures';

const path = '/clusters/north/shop';
const section = (name: string) => screen.findByRole('region', { name });

describe('the cluster page', () => {
  it.each([
    { name: 'is loading', answer: never, text: 'Loading the cluster…' },
    {
      name: 'does not exist',
      answer: refusal(404, 'No.'),
      text: 'Cluster not found',
    },
    {
      name: 'cannot be loaded',
      answer: refusal(500, 'No.'),
      text: 'Could not load the cluster',
    },
    {
      name: 'works',
      answer: clusters.healthy,
      text: 'This cluster is working',
    },
    {
      name: 'sleeps',
      answer: clusters.hibernated,
      text: 'This cluster is asleep',
    },
    {
      name: 'was made elsewhere',
      answer: clusters.discovered,
      text: /^Discovered/,
    },
  ])('says when the cluster $name', async ({ answer, text }) => {
    renderPortal(path, { [path]: answer });
    expect(await screen.findByText(text)).toBeVisible();
  });

  it('shows the progress of an operation', async () => {
    renderPortal(path, { [path]: clusters.creating });
    expect(
      await screen.findByRole('progressbar', { name: 'Progress' }),
    ).toHaveValue(40);
  });

  it('says whose move a problem is, what to do and the cause', async () => {
    renderPortal(path, { [path]: clusters.failed });
    expect(await section('Status')).toHaveTextContent(
      /It gave up\.Next move: the owner, team-a.*Make the pool smaller.*does not try again.*cores: 40 of 40 used/,
    );
  });

  it('dates what it knows of a cluster that cannot be seen', async () => {
    renderPortal(path, { [path]: clusters.unobserved });
    expect(await section('Conditions')).toHaveTextContent(
      'As last seen 3 hours ago',
    );
    expect(await section('Status')).toHaveTextContent(
      'It is not known whether',
    );
    expect(screen.queryByRole('progressbar', { name: 'Progress' })).toBeNull();
  });

  it('shows pools, and links to its entity and its requests', async () => {
    renderPortal(path, {
      [path]: clusters.healthy,
      '/requests': query =>
        pageOf(
          query.get('target') === 'north' && query.get('name') === 'shop'
            ? [requestIn('succeeded')]
            : [],
        ),
    });
    expect(await section('Worker pools')).toHaveTextContent(
      /general.*medium-4.*2–4.*a, b/,
    );
    expect(
      screen.getByRole('link', { name: 'View in catalog' }),
    ).toHaveAttribute('href', '/catalog/north/resource/shop');
    expect(
      await screen.findByRole('link', { name: 'Create shop' }),
    ).toHaveAttribute('href', '/cluster-requests/r1');
  });

  it('points to its open request', async () => {
    renderPortal(path, {
      [path]: { ...clusters.healthy, openRequestId: 'r1' },
      '/requests/r1': scalingIn('pending'),
    });
    const link = await within(await section('Open request')).findByRole(
      'link',
      { name: 'Scale shop' },
    );
    expect(link.closest('li')).toHaveTextContent(
      /Awaiting approval.*Lets pool general grow/,
    );
  });

  it("shows what lies ahead, and links to the provider's console", async () => {
    renderPortal(path, {
      [path]: clusters.healthy,
      [`${path}/outlook`]: outlook,
    });
    expect(
      await screen.findByRole('link', { name: "Provider's console" }),
    ).toHaveAttribute('href', outlook.consoleUrl);
    expect(await section('Version and schedule')).toHaveTextContent(
      /1\.31\.2Deprecated.*End of support.*in 20 days.*Next maintenance.*in 5 hours/,
    );
  });

  it('keeps the version while the target gives no dates', async () => {
    renderPortal(path, {
      [path]: clusters.unobserved,
      [`${path}/outlook`]: refusal(503, 'The target is down.'),
    });
    await screen.findByText(/The target is down/);
    expect(await section('Version and schedule')).toHaveTextContent(
      /1\.31\.2.*not known now/,
    );
  });

  it('links to the rest of a long history', async () => {
    renderPortal(path, {
      [path]: clusters.healthy,
      '/requests': pageOf([requestIn('succeeded')], { totalItems: 30 }),
    });
    expect(await screen.findByText('See all 30 requests')).toHaveAttribute(
      'href',
      '/cluster-requests?view=all&target=north&name=shop',
    );
  });

  it.each([
    {
      name: 'was deleted',
      last: requestIn('succeeded', { operation: 'delete' }),
      title: 'This cluster was deleted',
      link: 'Delete shop',
    },
    {
      name: 'was never made',
      last: requestIn('rejected'),
      title: 'Cluster not found',
      link: 'Create shop',
    },
  ])(
    'keeps the history of a cluster that $name',
    async ({ last, title, link }) => {
      renderPortal(path, { '/requests': pageOf([last]) });
      expect(await screen.findByText(title)).toBeVisible();
      expect(await section('History')).toHaveTextContent(link);
    },
  );

  it('does not go back to loading while it looks for an absent cluster again', async () => {
    const portal = renderPortal(path, {});
    const title = await screen.findByText('Cluster not found');
    const asked = jest.fn(never);
    portal.answers[path] = asked;
    await portal.signal(signalChannels.clusters);
    await waitFor(() => expect(asked).toHaveBeenCalled());
    expect(title).toBeInTheDocument();
  });
});
