import type { JsonObject } from '@backstage/types';
import type { Environment } from '@slipway/plugin-cluster-common';
import type { OpenStackOptions } from '@slipway/plugin-cluster-common/internal';
import merge from 'lodash/merge';
import { z } from 'zod';
import {
  itemPaths,
  listAt,
  textAt,
  withMissing,
  withValues,
} from '../spec/paths';
import { presetFor, presetsSchema } from '../spec/presets';
import { type Distribution, paths } from './distributions';
import { withCountsOf } from './edits';
import { ofBalancers } from './network';
import { flavorChoices, gatewayOf, imageChoices } from './offer';

const defaultsSchema = presetsSchema.extend({
  /** The default flavor is the smallest with at least this much, and a disk. */
  machine: z
    .strictObject({ cpus: z.number(), memoryGiB: z.number() })
    .default({ cpus: 2, memoryGiB: 4 }),
  /** The default image is the first of these that the target has. */
  images: z.array(z.string()).default([]),
});

/** The field's `ui:options`. */
export const fieldOptionsSchema = z.object({
  defaults: defaultsSchema.prefault({}),
});

export type OrganisationDefaults = z.infer<typeof defaultsSchema>;

export interface Setting {
  distribution: Distribution;
  organisation: OrganisationDefaults;
  offer: OpenStackOptions;
  target: string;
  environment: Environment;
  /** Of the cluster, which for Mirantis is a folder of the model. */
  name?: string;
}

function defaultFlavor({ offer, organisation }: Setting): string | undefined {
  const { machine } = organisation;
  const withDisk = offer.flavors.filter(({ diskGiB }) => diskGiB > 0);
  const candidates = withDisk.length > 0 ? withDisk : offer.flavors;
  const flavor =
    candidates.find(
      ({ cpus, memoryGiB }) =>
        cpus >= machine.cpus && memoryGiB >= machine.memoryGiB,
    ) ?? candidates.at(-1);
  return flavor && flavorChoices(offer)[offer.flavors.indexOf(flavor)].id;
}

function defaultImage({ offer, organisation }: Setting): string | undefined {
  const choices = imageChoices(offer);
  const preferred = organisation.images.flatMap(name =>
    choices.filter(({ label }) => label === name),
  );
  return [...preferred, ...choices].at(0)?.id;
}

function defaultSubnet(
  spec: JsonObject,
  { distribution, offer }: Setting,
): string | undefined {
  const given = ofBalancers(spec, distribution, 'subnet');
  const subnet =
    offer.subnets.find(({ id }) => id === given) ??
    offer.subnets.find(({ id }) => gatewayOf(offer, id)) ??
    offer.subnets.at(0);
  return subnet?.id;
}

function defaultFloatingNetwork(
  spec: JsonObject,
  subnet: string | undefined,
  setting: Setting,
): string | undefined {
  const { distribution, offer } = setting;
  // A file's subnet may be of another project, and is then still to be corrected.
  const isOffered = offer.subnets.some(({ id }) => id === subnet);
  return (
    ofBalancers(spec, distribution, 'floatingNetwork') ??
    gatewayOf(offer, isOffered ? subnet : defaultSubnet(spec, setting))?.network
      .id
  );
}

/** What a spec leaves out comes from the organisation's defaults, and then from the target. */
export function completeSpec(given: JsonObject, setting: Setting): JsonObject {
  const { distribution, organisation, offer } = setting;
  const preset = presetFor(organisation, setting);
  const folder = offer.folders?.find(({ name }) => name === setting.name);
  // Machines that come without a floating network are meant to be private.
  const hasMachines = [paths.pools, paths.servers].some(
    path => listAt(given, path).length > 0,
  );
  const spec: JsonObject = merge(
    hasMachines
      ? withValues(preset, {
          [paths.pools]: undefined,
          [paths.servers]: undefined,
          [paths.floatingNetwork]: undefined,
        })
      : withCountsOf(preset, folder),
    given,
  );

  const { versionPath } = distribution;
  const subnet = textAt(spec, paths.subnet) ?? defaultSubnet(spec, setting);
  return itemPaths(spec, paths.pools).reduce(
    (completed, pool) =>
      withMissing(completed, {
        [`${pool}.flavor`]: defaultFlavor(setting),
        [`${pool}.image`]: defaultImage(setting),
      }),
    withMissing(spec, {
      ...(versionPath && { [versionPath]: offer.versions.at(0) }),
      [paths.subnet]: subnet,
      [paths.floatingNetwork]: hasMachines
        ? undefined
        : defaultFloatingNetwork(spec, subnet, setting),
    }),
  );
}
