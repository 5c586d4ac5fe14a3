import type { JsonObject } from '@backstage/types';
import { Flex, Text } from '@backstage/ui';
import type { JSX } from 'react';
import { Item, Row } from '../../inputs/layout';
import { valueAt } from '../../spec/paths';
import type { Distribution } from '../distributions';
import { CloudOptionInput } from './CloudOptionInput';
import type { OpenStackEditorProps } from './props';

export function describeOptions(
  spec: JsonObject,
  { optionGroups }: Distribution,
): string {
  const set = optionGroups
    .flatMap(({ options }) => options)
    .filter(({ path }) => valueAt(spec, path) !== undefined);
  return set.map(({ key }) => key).join(' · ') || 'All as they are by default';
}

/** An option that this cluster's provider lacks shows only while it is set, so that it can be taken away. */
export function CloudOptionsEditor(props: OpenStackEditorProps): JSX.Element {
  const { spec, distribution } = props;
  const kind = distribution.cloudProviderKind(spec);
  const groups = distribution.optionGroups
    .map(({ title, options }) => ({
      title,
      options: options.filter(
        ({ only = kind, path }) =>
          only === kind || valueAt(spec, path) !== undefined,
      ),
    }))
    .filter(({ options }) => options.length > 0);
  return (
    <Flex direction="column" gap="3">
      <Text as="p" color="secondary">
        Keystone's address, the project and the credentials come from the
        target.
      </Text>
      {groups.map(({ title, options }) => (
        <Item key={title} title={title}>
          <Row>
            {options.map(option => (
              <CloudOptionInput key={option.key} {...props} option={option} />
            ))}
          </Row>
        </Item>
      ))}
    </Flex>
  );
}
