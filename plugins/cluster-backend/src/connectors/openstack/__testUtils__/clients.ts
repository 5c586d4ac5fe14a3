import type { OpenStackStandIn } from '@slipway/sandbox';
import { OpenStackClient, openStackConfigSchema } from '..';

export function clientOf(config: object, options = {}) {
  return new OpenStackClient(openStackConfigSchema.parse(config), {
    readOnly: false,
    ...options,
  });
}

export function signInTo({ authUrl, project, users }: OpenStackStandIn) {
  const { username, password } = users.slipway;
  return { authUrl, username, password, projectName: project.name };
}
