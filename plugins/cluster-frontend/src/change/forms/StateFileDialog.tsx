import { Text } from '@backstage/ui';
import type { Target } from '@slipway/plugin-cluster-common';
import { type JSX, useState } from 'react';
import { Failure } from '../../form/Failure';
import { findingsAt } from '../../form/findings';
import { Annotated } from '../../form/inputs/Annotated';
import { ChoiceInput } from '../../form/inputs/ChoiceInput';
import { FileButton } from '../../form/inputs/FileButton';
import { Row } from '../../form/inputs/layout';
import { TextInput } from '../../form/inputs/TextInput';
import { useSecretFile } from '../../form/useSecretFile';
import { declarationOf } from '../../targets/providers';
import { Inline } from '../../ui/layout';
import { RequestDialog } from '../RequestDialog';
import type { ClusterIntent } from '../types';
import { AdoptionInputs } from './AdoptionInputs';

/** Adopts a cluster that its target cannot discover. */
export function StateFileDialog(props: {
  /** At least one, each of a provider that takes a state file. */
  targets: Target[];
  onClose(): void;
}): JSX.Element {
  const { targets, onClose } = props;
  const [target, setTarget] = useState(targets[0].name);
  const [name, setName] = useState<string>();
  const { file, error, choose } = useSecretFile();
  const [intent, setIntent] = useState<ClusterIntent>({
    operation: 'adopt',
    environment: 'development',
  });
  const provider = targets.find(each => each.name === target)?.provider;
  const fileName = declarationOf(provider)?.stateFile;
  const missing = [
    !name && 'Give the cluster a name.',
    !file && `Choose its ${fileName}.`,
  ].find(Boolean);

  return (
    <RequestDialog
      cluster={{ target, name: name ?? '', owner: intent.owner }}
      onClose={onClose}
      title="Adopt a cluster from its state file"
      description="Slipway takes over the file, and leaves the cluster as it is. From then on, changes go through requests."
      intent={{ ...intent, stateFile: file?.text }}
      incomplete={missing || undefined}
    >
      {findings => (
        <>
          <Row>
            <ChoiceInput
              label="Target"
              hint="The project that has the cluster's servers."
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
            hint="It holds the cluster's keys. Slipway stores it encrypted, and shows it to nobody."
            findings={findingsAt(findings, 'stateFile')}
          >
            {() => (
              <Inline>
                <FileButton label="State file" onChoose={choose}>
                  {`Choose ${fileName}`}
                </FileButton>
                <Text role="status">{file?.name}</Text>
              </Inline>
            )}
          </Annotated>
          {error && <Failure title="The file was not read" error={error} />}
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
