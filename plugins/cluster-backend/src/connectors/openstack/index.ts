export { clusterCredentialsSchema, openStackConfigSchema } from './config';
export { isRefusal } from './errors';
export type { Image } from './Glance';
export type {
  FloatingIp,
  Network,
  Port,
  Router,
  Rule,
  SecurityGroup,
  Subnet,
} from './Neutron';
export type { Flavor, Server } from './Nova';
export { OpenStackClient } from './OpenStackClient';
export { loadSignIn, type SignIn } from './signIn';
