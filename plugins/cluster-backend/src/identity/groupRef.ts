import { z } from 'zod';

const groupRefPattern =
  /^(?:group:)?(?:([a-z0-9-]{1,63})\/)?([a-z0-9][\w.-]{0,62})$/;

/** Takes `team-a`, `default/team-a` or `Group:default/team-a`, and gives the last in lower case. */
export const groupRefSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(groupRefPattern, 'Expected a group, such as group:default/team-a')
  .transform(ref => {
    const [, namespace = 'default', name] = groupRefPattern.exec(ref)!;
    return `group:${namespace}/${name}`;
  });
