import { screen } from '@testing-library/react';
import { clusters, pageOf } from '../__testUtils__/clusterFixtures';
import { never, refusal, renderPortal } from '../__testUtils__/renderPortal';
import { requestIn } from '../__testUtils__/requestFixtures';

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
      /Next move: the owner, team-a.*Make the pool smaller.*does not try again.*cores: 40 of 40 used/,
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

  it('shows pools and the spec, and links to its entity and its requests', async () => {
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
    expect(await section('Spec')).toHaveTextContent('region: "no"');
    expect(
      screen.getByRole('link', { name: 'View in catalog' }),
    ).toHaveAttribute('href', '/catalog/north/resource/shop');
    expect(
      await screen.findByRole('link', { name: 'Create shop' }),
    ).toHaveAttribute('href', '/cluster-requests/r1');
  });
});
