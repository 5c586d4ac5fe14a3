import { Button, Flex } from '@backstage/ui';
import { RiAddLine } from '@remixicon/react';
import type { JSX } from 'react';
import { FindingNote } from '../../inputs/FindingNote';
import { Item } from '../../inputs/layout';
import { itemPaths, withoutItem } from '../../spec/paths';
import { paths } from '../distributions';
import { withAnotherPool } from '../edits';
import { PoolEditor, poolTitle } from './PoolEditor';
import type { OpenStackEditorProps } from './props';
import { ServersEditor } from './ServersEditor';

/** The pools that are made for the cluster, and the servers that are there already. */
export function MachinesEditor(props: OpenStackEditorProps): JSX.Element {
  const { spec, onChange, findings, distribution } = props;
  const pools = itemPaths(spec, paths.pools);
  const notesAt = (...own: string[]): JSX.Element[] =>
    findings
      .filter(({ path }) => own.includes(path))
      .map((finding, index) => <FindingNote key={index} {...finding} />);
  return (
    <Flex direction="column" gap="3">
      {pools.map((pool, index) => (
        <Item
          key={pool}
          title={poolTitle(spec, pool)}
          onRemove={() => onChange(withoutItem(spec, paths.pools, index))}
        >
          <PoolEditor {...props} pool={pool} />
          {notesAt(pool)}
        </Item>
      ))}
      <div>
        <Button
          variant="secondary"
          iconStart={<RiAddLine aria-hidden />}
          onPress={() => onChange(withAnotherPool(spec))}
        >
          Add a pool of new servers
        </Button>
      </div>
      {distribution.takesExistingServers && <ServersEditor {...props} />}
      {notesAt(paths.machines, paths.pools, paths.servers)}
    </Flex>
  );
}
