import { Flex, Text } from '@backstage/ui';
import type { Cluster } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useExport } from '../../api/queries';
import { FileView } from '../../ui/FileView';
import { Part } from '../../ui/layout';
import { Loaded } from '../../ui/Loaded';

export function Export({ cluster }: { cluster: Cluster }): JSX.Element {
  return (
    <Loaded query={useExport(cluster)} what="the files">
      {({ formats }) => (
        <Flex direction="column" gap="4">
          <Text as="p" color="secondary">
            The cluster as it was last seen, in files that work without Slipway.
          </Text>
          {formats.map(({ id, title, files }) => (
            <Part key={id} title={title}>
              {files.map(({ path, content }) => (
                <FileView key={path} name={path} content={content} />
              ))}
            </Part>
          ))}
        </Flex>
      )}
    </Loaded>
  );
}
