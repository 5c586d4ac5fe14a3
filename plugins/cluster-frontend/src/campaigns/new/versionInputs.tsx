import { Button } from '@backstage/ui';
import type { ClusterFilter } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { findingsAt } from '../../form/findings';
import type { InputProps } from '../../form/inputs/Annotated';
import { Row } from '../../form/inputs/layout';
import { TextInput } from '../../form/inputs/TextInput';
import { Hint, Inline } from '../../ui/layout';
import type { DraftProps } from './draft';
import { useOffer } from './useOffer';

type Props = DraftProps & { filter: ClusterFilter };

const mostSuggestions = 6;

/** Takes any text, since the other targets may offer something else. */
function SuggestingInput({
  target,
  suggestions,
  ...input
}: InputProps<string> & {
  target: string | undefined;
  suggestions: string[];
}): JSX.Element {
  return (
    <div>
      <TextInput {...input} />
      {suggestions.length > 0 && (
        <div role="group" aria-label={`Suggestions for ${input.label}`}>
          <Inline>
            <Hint>{target} offers</Hint>
            {suggestions.slice(0, mostSuggestions).map(suggestion => (
              <Button
                key={suggestion}
                variant="tertiary"
                onPress={() => input.onChange(suggestion)}
              >
                {suggestion}
              </Button>
            ))}
          </Inline>
        </div>
      )}
    </div>
  );
}

export function UpgradeInputs(props: Props): JSX.Element {
  const { draft, onChange, findings } = props;
  const { target, minors } = useOffer(props.filter);
  return (
    <SuggestingInput
      label="Kubernetes version"
      hint="A minor, such as 1.33, stands for its newest patch that each target offers. There is no way back."
      target={target}
      suggestions={minors}
      value={draft.version}
      onChange={version => onChange({ version })}
      findings={findingsAt(findings, 'change.version')}
    />
  );
}

export function ImageInputs(props: Props): JSX.Element {
  const { draft, onChange, findings } = props;
  const { target, images } = useOffer(props.filter);
  return (
    <Row>
      <SuggestingInput
        label="Image"
        hint="Only the pools that run it change."
        target={target}
        suggestions={[...images.keys()]}
        value={draft.image}
        onChange={image => onChange({ image })}
        findings={findingsAt(findings, 'change.name')}
      />
      <SuggestingInput
        label="Image version"
        hint="Pools that have it, or a later one, stay as they are."
        target={target}
        suggestions={images.get(draft.image ?? '') ?? []}
        value={draft.imageVersion}
        onChange={imageVersion => onChange({ imageVersion })}
        findings={findingsAt(findings, 'change.version')}
      />
    </Row>
  );
}
