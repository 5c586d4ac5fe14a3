import {
  QueryClient,
  QueryClientProvider,
  useQuery,
} from '@tanstack/react-query';
import { render, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { Loaded } from './Loaded';

describe('Loaded', () => {
  it('keeps showing a failure while it tries again, until there is data', async () => {
    let answer: (data: string) => void;
    const queryFn = jest
      .fn()
      .mockRejectedValueOnce(new Error('Away'))
      .mockImplementation(() => new Promise(resolve => (answer = resolve)));
    function Page() {
      const query = useQuery<string>({
        queryKey: ['page'],
        queryFn,
        retry: false,
      });
      return (
        <>
          <p>{query.fetchStatus}</p>
          <Loaded query={query} what="the page">
            {data => data}
          </Loaded>
        </>
      );
    }
    render(
      <QueryClientProvider client={new QueryClient()}>
        <Page />
      </QueryClientProvider>,
    );

    await userEvent.click(
      await screen.findByRole('button', { name: 'Try again' }),
    );
    await screen.findByText('fetching');
    expect(screen.getByRole('alert')).toHaveTextContent(
      'Could not load the page',
    );

    answer!('Here');
    await waitFor(() =>
      expect(screen.queryByRole('alert')).not.toBeInTheDocument(),
    );
    expect(screen.getByText('Here')).toBeInTheDocument();
  });
});
