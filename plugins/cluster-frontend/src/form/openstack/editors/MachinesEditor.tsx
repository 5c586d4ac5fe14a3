import type { JsonObject } from '@backstage/types';
import { Button, Flex } from '@backstage/ui';
import { RiAddLine } from '@remixicon/react';
import intersection from 'lodash/intersection';
import { type JSX, useState } from 'react';
import { FindingNote } from '../../inputs/FindingNote';
import { Item } from '../../inputs/layout';
import { itemPaths, textAt, withoutItem } from '../../spec/paths';
import { paths } from '../distributions';
import { withAnotherPool } from '../edits';
import { PoolEditor, poolTitle } from './PoolEditor';
import type { OpenStackEditorProps } from './props';
import { ServersEditor } from './ServersEditor';

function poolNames(spec: JsonObject): (string | undefined)[] {
  return itemPaths(spec, paths.pools).map(pool => textAt(spec, `${pool}.name`));
}

/** The pools that are made for the cluster, and the servers that are there already. */
export function MachinesEditor(
  props: OpenStackEditorProps & {
    /** The spec of a cluster that exists. */
    opened?: JsonObject;
  },
): JSX.Element {
  const { spec, onChange, findings, distribution, opened = {} } = props;
  const pools = itemPaths(spec, paths.pools);
  // Counted, since a new pool's name can be that of another while it is typed. New pools come last.
  const [existing, setExisting] = useState(
    () => intersection(poolNames(opened), poolNames(spec)).length,
  );
  const remove = (index: number): void => {
    if (index < existing) setExisting(existing - 1);
    onChange(withoutItem(spec, paths.pools, index));
  };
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
          onRemove={() => remove(index)}
        >
          <PoolEditor {...props} pool={pool} exists={index < existing} />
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
