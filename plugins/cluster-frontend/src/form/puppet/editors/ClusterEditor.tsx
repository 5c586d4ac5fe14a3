import type { JsonObject } from '@backstage/types';
import { Flex } from '@backstage/ui';
import type { PuppetOptions } from '@slipway/plugin-cluster-common/internal';
import type { JSX } from 'react';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { type Choice, plainChoices } from '../../inputs/choices';
import { Row } from '../../inputs/layout';
import { TextInput } from '../../inputs/TextInput';
import { type EditorProps, bindText } from '../../spec/editor';
import { hostNames, pathOf, urlKey, versionKey } from '../hiera';
import { settingGroups } from '../settings';
import { HostsEditor } from './HostsEditor';
import { ParametersEditor } from './ParametersEditor';

function suggestedUrls(
  spec: JsonObject,
  offer: PuppetOptions | undefined,
): Choice[] {
  const servers = hostNames(spec, 'server');
  return [
    ...(servers.length === 1
      ? [{ id: `https://${servers[0]}:6443`, description: 'The only server' }]
      : []),
    ...(offer?.controlPlaneUrls ?? []).map(id => ({
      id,
      description: 'Held ready by the site',
    })),
  ].map(url => ({ ...url, label: url.id }));
}

/** The version, the address and the hosts, then the other settings in folded sections. */
export function ClusterEditor(
  props: EditorProps & { offer: PuppetOptions | undefined },
): JSX.Element {
  const { spec, offer } = props;
  const url = bindText(props, pathOf(urlKey));
  const urls = suggestedUrls(spec, offer);
  return (
    <Flex direction="column" gap="4">
      <HostsEditor {...props} />
      <Row>
        <ChoiceInput
          {...bindText(props, pathOf(versionKey))}
          label="Kubernetes version"
          hint={offer && `The site runs puppet-k8s ${offer.moduleVersion}.x.`}
          choices={offer && plainChoices(offer.versions)}
        />
        <TextInput
          {...url}
          label="Control-plane URL"
          hint="A load balancer or DNS name that covers all servers. Neither Slipway nor the module makes it."
          placeholder="https://api.example.com:6443"
        />
        {urls.length > 0 && (
          <ChoiceInput
            label="Suggested URLs"
            choices={urls}
            value={urls.find(({ id }) => id === url.value)?.id}
            onChange={url.onChange}
            findings={[]}
          />
        )}
      </Row>
      <ParametersEditor
        {...props}
        groups={settingGroups}
        defaults={offer?.defaults}
      />
    </Flex>
  );
}
