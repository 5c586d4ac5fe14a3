import { isRefusal, pathOfLink } from '../../../../connectors/google';
import { titleOf } from '../describe';
import { hasMark } from '../marks';
import { lastPartOf, refOf, type BackendRow, type MembersRow } from '../rows';
import { serially } from '../serially';
import { backendOf } from '../table/loadBalancers';
import type { Kind, Run, Write } from './kind';

export const members: Kind<MembersRow> = {
  toMake: (row, run) => toChange(row, run, 'add'),
  async toRemove(row, run) {
    const holder = await run.google.compute.get(refOf(row.holder.path));
    const isOurs = holder && hasMark(holder, run.step.clusterId);
    return isOurs ? toChange(row, run, 'remove') : undefined;
  },
};

/** Google does not say what adding a member twice does, or removing a stranger. */
async function toChange(
  row: MembersRow,
  run: Run,
  change: 'add' | 'remove',
): Promise<Write | undefined> {
  const { holder, instances } = row;
  const { google } = run;
  const ref = refOf<'instanceGroups' | 'targetPools'>(holder.path);
  const present = new Set((await google.compute.members(ref)).map(pathOfLink));
  const paths = instances
    .map(({ path }) => path)
    .filter(path => present.has(path) === (change === 'remove'));
  if (paths.length === 0) return undefined;
  const names = paths.map(lastPartOf).join(', ');
  return {
    message:
      change === 'add'
        ? `Adding ${names} to the ${titleOf(holder)}.`
        : `Taking ${names} out of the ${titleOf(holder)}.`,
    async perform() {
      try {
        await google.compute.changeMembers(ref, change, paths);
      } catch (failure) {
        // The operation of an interrupted try may have got there first.
        const isRefused = isRefusal(failure, 400);
        if (!isRefused || (await toChange(row, run, change))) throw failure;
      }
    },
  };
}

interface Service {
  backends?: { group?: string | null }[];
}

function holds({ backends = [] }: Service, group: string): boolean {
  return backends.some(each => pathOfLink(each.group) === group);
}

export const backend: Kind<BackendRow> = {
  async toMake({ service, group }, { google }) {
    const ref = refOf<'backendServices'>(service.path);
    if (holds((await google.compute.get(ref)) ?? {}, group.path)) {
      return undefined;
    }
    return {
      message: `Adding ${group.name} to the ${titleOf(service)}.`,
      perform: () =>
        serially(service.path, () =>
          google.compute.patch(ref, async live =>
            holds(live, group.path)
              ? undefined
              : { backends: [...(live.backends ?? []), backendOf(group.path)] },
          ),
        ),
    };
  },

  /** From every backend service, since the cluster puts the group behind its own too. */
  async toRemove({ service, group }, { google, step }) {
    const live = await google.compute.get(refOf(group.path));
    if (!live || !hasMark(live, step.clusterId)) return undefined;
    const { project, region, collection } = refOf<'backendServices'>(
      service.path,
    );
    const all = await google.compute.list({ project, region, collection });
    const paths = all
      .filter(each => holds(each, group.path))
      .map(({ selfLink }) => pathOfLink(selfLink));
    if (paths.length === 0) return undefined;

    const leave = (path: string): Promise<void> =>
      google.compute.patch(refOf<'backendServices'>(path), async now =>
        holds(now, group.path)
          ? {
              backends: now.backends?.filter(
                each => pathOfLink(each.group) !== group.path,
              ),
            }
          : undefined,
      );
    return {
      message: `Taking ${group.name} out of ${paths.map(lastPartOf).join(', ')}.`,
      async perform() {
        for (const path of paths) await serially(path, () => leave(path));
      },
    };
  },
};
