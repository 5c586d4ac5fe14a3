import type { JsonObject } from '@backstage/types';
import { Text } from '@backstage/ui';
import type {
  ClusterRequest,
  Finding,
  Target,
} from '@slipway/plugin-cluster-common';
import isEmpty from 'lodash/isEmpty';
import pick from 'lodash/pick';
import { type JSX, useState } from 'react';
import { findingsAt } from '../../form/findings';
import { Annotated } from '../../form/inputs/Annotated';
import { ChoiceInput } from '../../form/inputs/ChoiceInput';
import { FileButton } from '../../form/inputs/FileButton';
import { Row } from '../../form/inputs/layout';
import { TextInput } from '../../form/inputs/TextInput';
import { useYamlDraft } from '../../form/spec/useYamlDraft';
import { useSecretFile } from '../../form/useSecretFile';
import { declarationOf } from '../../targets/providers';
import { Inline } from '../../ui/layout';
import { RequestDialog } from '../RequestDialog';
import type { ClusterIntent, FileAdoption } from '../types';
import { AdoptionInputs } from './AdoptionInputs';

/** Adopts a cluster that its target cannot discover. */
export function StateFileDialog(props: {
  form: FileAdoption;
  /** At least one, all of the form's provider. */
  targets: Target[];
  /** A request that did not go through. Its file is kept from everybody, so is asked for again. */
  earlier?: ClusterRequest;
  onClose(): void;
}): JSX.Element {
  const { form, targets, earlier, onClose } = props;
  const [target, setTarget] = useState(earlier?.target ?? targets[0].name);
  const [name, setName] = useState(earlier?.name);
  const [spec, setSpec] = useState<JsonObject>(earlier?.intent.spec ?? {});
  const draft = useYamlDraft(spec, setSpec);
  const { file, error, choose } = useSecretFile();
  const [intent, setIntent] = useState<ClusterIntent>({
    operation: 'adopt',
    environment: 'development',
    ...pick(earlier?.intent, 'owner', 'environment', 'expiresAt'),
  });
  const fileName = declarationOf(targets[0].provider)?.stateFile;
  const unread: Finding[] = error
    ? [
        {
          severity: 'error',
          code: 'file-unread',
          path: 'stateFile',
          message: error.message,
        },
      ]
    : [];
  const missing = [
    !name && 'Give the cluster a name.',
    !file && `Choose its ${fileName}.`,
    form.Editor && isEmpty(spec) && 'Import or enter its settings.',
    draft.problem && 'The YAML cannot be read.',
  ].find(Boolean);

  return (
    <RequestDialog
      cluster={{ target, name: name ?? '', owner: intent.owner }}
      earlier={earlier}
      onClose={onClose}
      title={form.title}
      description={form.description}
      intent={{ ...intent, spec: form.Editor && spec, stateFile: file?.text }}
      incomplete={missing || undefined}
    >
      {findings => (
        <>
          <Row>
            <ChoiceInput
              label="Target"
              hint={form.targetHint}
              choices={targets.map(each => ({
                id: each.name,
                label: each.title,
              }))}
              value={target}
              onChange={chosen => setTarget(chosen ?? target)}
              findings={findingsAt(findings, 'target')}
            />
            <TextInput
              label="Name"
              hint="Lower-case letters, digits and hyphens."
              value={name}
              onChange={setName}
              findings={findingsAt(findings, 'name')}
            />
          </Row>
          <Annotated
            hint="It holds credentials for the cluster. Slipway stores it encrypted, and shows it to nobody."
            findings={[...unread, ...findingsAt(findings, 'stateFile')]}
          >
            {aria => (
              <Inline>
                <FileButton
                  label="State file"
                  aria-describedby={aria['aria-describedby']}
                  onChoose={([chosen]) => choose(chosen)}
                >
                  {`Choose ${fileName}`}
                </FileButton>
                <Text role="status">
                  {error ? 'The file was not read.' : file?.name}
                </Text>
              </Inline>
            )}
          </Annotated>
          {form.Editor && (
            <form.Editor
              target={target}
              spec={spec}
              onChange={setSpec}
              draft={draft}
              findings={findings}
            />
          )}
          <AdoptionInputs
            target={target}
            intent={intent}
            onChange={answers => setIntent(now => ({ ...now, ...answers }))}
            findings={findings}
          />
        </>
      )}
    </RequestDialog>
  );
}
