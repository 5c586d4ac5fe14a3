import { isEqual, union } from 'lodash';
import { emailOf, type Binding } from '../../../../connectors/google';
import { titleOf } from '../describe';
import { hasMark, markOf, strangerAt } from '../marks';
import { refOf, type AccountRow, type GrantsRow } from '../rows';
import { serially } from '../serially';
import { notOurs, type Kind, type Run, type Write } from './kind';

export const account: Kind<AccountRow> = {
  async toMake(row, { google, step }) {
    const live = await google.iam.get(row);
    if (live && !hasMark(live, step.clusterId)) throw strangerAt(row);
    if (live) return undefined;
    return {
      message: `Creating the ${titleOf(row)} in ${row.project}.`,
      async perform() {
        const made = await google.iam.create(row, {
          displayName: row.displayName,
          description: markOf(step.clusterId),
        });
        if (!hasMark(made, step.clusterId)) throw strangerAt(row);
      },
    };
  },

  async toRemove(row, { google, step }) {
    const live = await google.iam.get(row);
    if (!live) return undefined;
    if (!hasMark(live, step.clusterId)) return notOurs;
    return {
      message: `Deleting the ${titleOf(row)} in ${row.project}.`,
      perform: () => google.iam.delete(row),
    };
  },
};

export const grants: Kind<GrantsRow> = {
  toMake: (row, run) =>
    toEdit(row, run, 'Granting', live => withGrants(live, row)),

  async toRemove(row, run) {
    const emails: string[] = [];
    for (const grant of row.grants) {
      const live = await run.google.iam.get(grant.account);
      if (!live || hasMark(live, run.step.clusterId)) {
        emails.push(emailOf(grant.account));
      }
    }
    return toEdit(row, run, 'Withdrawing', live => without(live, emails));
  },
};

async function toEdit(
  row: GrantsRow,
  { google: { compute, projects } }: Run,
  verb: string,
  change: (live: Binding[]) => Binding[],
): Promise<Write | undefined> {
  const edit = async (live: Binding[]): Promise<Binding[] | undefined> => {
    const changed = change(live);
    return isEqual(changed, live) ? undefined : changed;
  };
  const subnet = row.subnet && refOf<'subnetworks'>(row.subnet);
  const { bindings = [] } = await (subnet
    ? compute.subnetPolicy(subnet)
    : projects.policy(row.project));
  if (!(await edit(bindings))) return undefined;
  return {
    message: `${verb} the ${titleOf(row)} in ${row.project}.`,
    perform: () =>
      serially(row.subnet ?? row.project, () =>
        subnet
          ? compute.changeSubnetPolicy(subnet, edit)
          : projects.changePolicy(row.project, edit),
      ),
  };
}

function withGrants(live: Binding[], row: GrantsRow): Binding[] {
  const bindings = live.map(binding => ({ ...binding }));
  for (const grant of row.grants) {
    const member = `serviceAccount:${emailOf(grant.account)}`;
    for (const role of grant.roles) {
      const open = bindings.find(each => each.role === role && !each.condition);
      if (open) open.members = union(open.members, [member]);
      else bindings.push({ role, members: [member] });
    }
  }
  return bindings;
}

function without(live: Binding[], emails: string[]): Binding[] {
  // An account that was deleted first lingers under another name.
  const emailIn = (member: string): string =>
    /^(?:deleted:)?serviceAccount:([^?]+)/.exec(member)?.[1] ?? '';
  return live.map(binding => ({
    ...binding,
    members: binding.members?.filter(each => !emails.includes(emailIn(each))),
  }));
}
