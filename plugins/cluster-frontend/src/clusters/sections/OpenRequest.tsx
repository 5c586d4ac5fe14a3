import type { JSX } from 'react';
import { useRequest } from '../../api/queries';
import { RequestRows } from '../../requests/RequestRows';
import { Section } from '../../ui/layout';
import { Loaded } from '../../ui/Loaded';

export function OpenRequest({ id }: { id: string }): JSX.Element {
  return (
    <Section title="Open request">
      <Loaded query={useRequest(id)} what="the request">
        {request => <RequestRows requests={[request]} />}
      </Loaded>
    </Section>
  );
}
