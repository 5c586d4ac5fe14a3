import type { JsonObject } from '@backstage/types';
import type { OpenStackOptions } from '@slipway/plugin-cluster-common/internal';
import { textAt, withValues } from '../spec/paths';
import { type Distribution, paths } from './distributions';
import { gatewayOf } from './offer';

type Field = 'subnet' | 'floatingNetwork';

const optionKeys: Record<Field, string> = {
  subnet: 'subnet-id',
  floatingNetwork: 'floating-network-id',
};

/** The option that is to the load balancers what the field is to the machines. */
function optionPath(
  { optionGroups }: Distribution,
  field: Field,
): string | undefined {
  return optionGroups
    .flatMap(({ options }) => options)
    .find(({ key }) => key === optionKeys[field])?.path;
}

export function ofBalancers(
  spec: JsonObject,
  distribution: Distribution,
  field: Field,
): string | undefined {
  const path = optionPath(distribution, field);
  return path && textAt(spec, path);
}

/** An option that repeats the machines' id, as after an import, moves with it. */
export function withNetworkId(
  spec: JsonObject,
  distribution: Distribution,
  field: Field,
  id: string | undefined,
): JsonObject {
  const option = optionPath(distribution, field);
  const old = textAt(spec, paths[field]);
  const repeats = option && old && textAt(spec, option) === old;
  return withValues(spec, {
    [paths[field]]: id,
    ...(repeats && { [option]: id }),
  });
}

/** The floating network follows the subnet's route, but a private cluster stays private. */
export function withSubnet(
  spec: JsonObject,
  distribution: Distribution,
  offer: OpenStackOptions,
  subnet: string | undefined,
): JsonObject {
  const old = textAt(spec, paths.subnet);
  const floating = textAt(spec, paths.floatingNetwork);
  const [from, to] = [old, subnet].map(id => gatewayOf(offer, id)?.network.id);
  const wasDerived =
    floating === from && offer.subnets.some(({ id }) => id === old);
  const moved = withNetworkId(spec, distribution, 'subnet', subnet);
  return wasDerived || (floating && to)
    ? withNetworkId(moved, distribution, 'floatingNetwork', to)
    : moved;
}
