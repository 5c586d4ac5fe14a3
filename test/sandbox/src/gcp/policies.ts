import { type Cloud, newEtag } from './Cloud';
import { demand, GoogleError } from './errors';
import type { Json } from './types';

export const accountPath = (email: string): string =>
  `projects/${/@([^.]+)/.exec(email)?.[1]}/serviceAccounts/${email}`;

/** A new account takes a while to be seen. */
export function isVisible({ resources, notes }: Cloud, email: string): boolean {
  const path = accountPath(email);
  return (
    Boolean(resources.find(path)) &&
    (notes.find(path)?.visibleAt ?? 0) <= Date.now()
  );
}

const stored = (cloud: Cloud, resource: string): Json =>
  cloud.resources.find(`${resource}:policy`) ?? { etag: 'ACAB' };

const hasConditions = (policy: Json): boolean =>
  Boolean(policy.bindings?.some((each: Json) => each.condition));

/** A caller who does not ask for version 3 is not shown the conditions. */
export function getPolicy(
  cloud: Cloud,
  resource: string,
  version: unknown,
): Json {
  const policy = stored(cloud, resource);
  if (Number(version) === 3 && hasConditions(policy))
    return { ...policy, version: 3 };
  const bindings = policy.bindings?.map(
    ({ condition, role, members }: Json) => ({
      role: condition ? `${role}_withcond_2b17cc25d2cd9e2c54d8` : role,
      members,
    }),
  );
  return { ...policy, bindings, version: 1 };
}

/** Replaces the bindings. Without an etag, it does so blindly. */
export function setPolicy(
  cloud: Cloud,
  resource: string,
  policy: Json | undefined,
): Json {
  demand(policy, 'The request has no policy.');
  const current = stored(cloud, resource);
  if (policy.etag && policy.etag !== current.etag) {
    throw new GoogleError(
      409,
      'aborted',
      'There were concurrent policy changes. Please retry the whole read-modify-write with exponential backoff.',
    );
  }
  demand(
    policy.version === 3 ||
      !(hasConditions(policy) || (policy.etag && hasConditions(current))),
    'A policy with conditions must be written as version 3.',
  );
  const bindings = (policy.bindings ?? []).filter(
    (each: Json) => each.members?.length,
  );
  for (const { role, members } of bindings) {
    demand(
      /^roles\/[a-zA-Z.]+$/.test(role),
      `Role ${role} is not supported for this resource.`,
    );
    for (const member of members) {
      const [kind, email] = member.split(':');
      demand(email, `The member ${member} is of an unknown type.`);
      demand(
        kind !== 'serviceAccount' || isVisible(cloud, email),
        `Service account ${email} does not exist.`,
      );
    }
  }
  cloud.resources.put(`${resource}:policy`, {
    bindings: bindings.length ? bindings : undefined,
    etag: newEtag(),
  });
  return getPolicy(cloud, resource, policy.version);
}

/** The bindings of a deleted account stay, under another name. */
export function markDeleted(
  { resources }: Cloud,
  { email, uniqueId }: Json,
): void {
  const member = `serviceAccount:${email}`;
  for (const path of resources
    .paths()
    .filter(each => each.endsWith(':policy'))) {
    const before = JSON.stringify(resources.get(path));
    const after = before.replaceAll(
      `"${member}"`,
      `"deleted:${member}?uid=${uniqueId}"`,
    );
    if (after !== before)
      resources.put(path, { ...JSON.parse(after), etag: newEtag() });
  }
}
