import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import type { Choice } from '../../inputs/choices';
import { Item, Row } from '../../inputs/layout';
import {
  itemPaths,
  textAt,
  withItem,
  withValues,
  withoutItem,
} from '../../spec/paths';
import { paths } from '../distributions';
import { serverChoices } from '../offer';
import type { OpenStackEditorProps } from './props';
import { RolesInput } from './RolesInput';

export function ServersEditor(props: OpenStackEditorProps): JSX.Element {
  const { spec, onChange, findings, offer } = props;
  const servers = itemPaths(spec, paths.servers);
  const names = servers.map(server => textAt(spec, `${server}.name`));
  const choicesBeside = (own?: string): Choice[] | undefined =>
    offer &&
    serverChoices(offer).filter(({ id }) => id === own || !names.includes(id));
  return (
    <>
      {servers.map((server, index) => (
        <Item
          key={server}
          title={`Server: ${names[index] ?? 'unnamed'}`}
          onRemove={() => onChange(withoutItem(spec, paths.servers, index))}
        >
          <Row>
            <ChoiceInput
              label="Instance"
              choices={choicesBeside(names[index])}
              // The target lists only free servers, so not those that a plan has pinned.
              unlistedMark={textAt(spec, `${server}.id`) ? '' : undefined}
              value={names[index]}
              onChange={name =>
                onChange(
                  withValues(spec, {
                    [`${server}.name`]: name,
                    [`${server}.id`]: undefined,
                    [`${server}.flavor`]: undefined,
                  }),
                )
              }
              findings={findingsAt(findings, `${server}.name`)}
            />
            <RolesInput {...props} item={server} />
          </Row>
        </Item>
      ))}
      <Row>
        <ChoiceInput
          label="Add an existing server"
          hint="Its node takes the instance's name. Slipway never removes the server itself."
          choices={choicesBeside()}
          value={undefined}
          onChange={name =>
            onChange(withItem(spec, paths.servers, { name, roles: ['worker'] }))
          }
          findings={[]}
        />
      </Row>
    </>
  );
}
