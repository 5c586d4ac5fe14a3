import { Button, Text } from '@backstage/ui';
import { RiAddLine } from '@remixicon/react';
import type { JSX } from 'react';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { plainChoices } from '../../inputs/choices';
import { Item, Row } from '../../inputs/layout';
import { TextInput } from '../../inputs/TextInput';
import { type EditorProps, bindText } from '../../spec/editor';
import { itemPaths, withoutItem } from '../../spec/paths';
import { describeCron, withAnotherSchedule } from '../hibernation';
import { paths } from '../shoot';

const timeZones = plainChoices(Intl.supportedValuesOf('timeZone'));
const cronHint = 'A cron line: minute, hour, day, month, weekday (0 to 6).';

function ScheduleEditor({
  schedule,
  ...editor
}: EditorProps & { schedule: string }): JSX.Element {
  const start = bindText(editor, `${schedule}.start`);
  const end = bindText(editor, `${schedule}.end`);
  return (
    <Row>
      <TextInput
        {...start}
        label="Goes to sleep"
        hint={describeCron(start.value) ?? cronHint}
      />
      <TextInput
        {...end}
        label="Wakes up"
        hint={describeCron(end.value) ?? cronHint}
        findings={[
          ...end.findings,
          ...editor.findings.filter(({ path }) => path === schedule),
        ]}
      />
      {/* Browsers leave other names of a zone off their list, so none is marked. */}
      <ChoiceInput
        {...bindText(editor, `${schedule}.location`)}
        label="Time zone"
        unsetLabel="Default (UTC)"
        choices={timeZones}
        unlistedMark=""
      />
    </Row>
  );
}

export function HibernationEditor(props: EditorProps): JSX.Element {
  const { spec, onChange } = props;
  const ownZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return (
    <>
      <Text color="secondary">
        A sleeping cluster has no nodes and no API server. Its volumes stay.
      </Text>
      {itemPaths(spec, paths.schedules).map((schedule, index) => (
        <Item
          key={schedule}
          title={`Schedule ${index + 1}`}
          onRemove={() => onChange(withoutItem(spec, paths.schedules, index))}
        >
          <ScheduleEditor {...props} schedule={schedule} />
        </Item>
      ))}
      <div>
        <Button
          variant="secondary"
          iconStart={<RiAddLine aria-hidden />}
          onPress={() => onChange(withAnotherSchedule(spec, ownZone))}
        >
          Add a schedule
        </Button>
      </div>
    </>
  );
}
