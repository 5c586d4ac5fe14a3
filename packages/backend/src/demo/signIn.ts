import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { AuthenticationError } from '@backstage/errors';
import {
  authProvidersExtensionPoint,
  createProxyAuthenticator,
  createProxyAuthProviderFactory,
} from '@backstage/plugin-auth-node';

const loopbackNames = ['localhost', '127.0.0.1'];

const authenticator = createProxyAuthenticator({
  initialize: ({ config }) => ({ users: config.getStringArray('users') }),
  async authenticate({ req }, { users }) {
    // A web page can reach loopback by pointing a name of its own at it.
    if (!loopbackNames.includes(req.hostname)) {
      throw new AuthenticationError(
        `The demo sign-in works only at ${loopbackNames.join(' or ')}.`,
      );
    }
    const user = req.header('x-demo-user');
    if (!user || !users.includes(user)) {
      throw new AuthenticationError(
        `Set the header x-demo-user to one of: ${users.join(', ')}.`,
      );
    }
    return { result: { user } };
  },
  defaultProfileTransform: async ({ user }: { user: string }) => ({
    profile: { displayName: user },
  }),
});

/** Signs in whoever names a demo user. There is no password. */
export const demoSignIn = createBackendModule({
  pluginId: 'auth',
  moduleId: 'demo-provider',
  register(env) {
    env.registerInit({
      deps: {
        config: coreServices.rootConfig,
        providers: authProvidersExtensionPoint,
      },
      async init({ config, providers }) {
        if (config.getOptional('backend.listen.host') !== '127.0.0.1') {
          throw new Error(
            'backend.listen.host must be 127.0.0.1, because the demo sign-in asks for no password.',
          );
        }
        providers.registerProvider({
          providerId: 'demo',
          factory: createProxyAuthProviderFactory({
            authenticator,
            signInResolver: ({ result }, context) =>
              context.signInWithCatalogUser({
                entityRef: { name: result.user },
              }),
          }),
        });
      },
    });
  },
});
