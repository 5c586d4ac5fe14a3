import { Flex } from '@backstage/ui';
import { puppetOptionsSchema } from '@slipway/plugin-cluster-common/internal';
import type { JSX } from 'react';
import { Row } from '../../form/inputs/layout';
import { TextInput } from '../../form/inputs/TextInput';
import { HostsEditor } from '../../form/puppet/editors/HostsEditor';
import { ParametersEditor } from '../../form/puppet/editors/ParametersEditor';
import { pathOf, urlKey, versionKey } from '../../form/puppet/hiera';
import { HieraImport } from '../../form/puppet/HieraImport';
import { settingGroups } from '../../form/puppet/settings';
import { bindText } from '../../form/spec/editor';
import { SpecTabs } from '../../form/spec/SpecViews';
import { useTargetOptions } from '../../form/useTargetOptions';
import type { AdoptionEditorProps } from '../types';

/** Describes a cluster that runs already, so it fills in nothing of the target's. */
export function AdoptionEditor(props: AdoptionEditorProps): JSX.Element {
  const offer = useTargetOptions(props.target, puppetOptionsSchema).data;
  return (
    <>
      <HieraImport {...props} onImport={({ spec }) => props.onChange(spec)} />
      <SpecTabs draft={props.draft}>
        <Flex direction="column" gap="4">
          <HostsEditor {...props} offer={offer} />
          <Row>
            <TextInput
              {...bindText(props, pathOf(versionKey))}
              label="Kubernetes version"
              hint="The one that it runs, as x.y.z."
            />
            <TextInput
              {...bindText(props, pathOf(urlKey))}
              label="Control-plane URL"
              hint="The one that its nodes call."
            />
          </Row>
          <ParametersEditor {...props} groups={settingGroups} />
        </Flex>
      </SpecTabs>
    </>
  );
}
