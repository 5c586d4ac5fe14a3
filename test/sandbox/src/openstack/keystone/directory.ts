import { createHash } from 'node:crypto';
import { passwords, projectName } from '../seed';
import type { User } from '../types';

export interface Project {
  id: string;
  name: string;
}

export function idOf(name: string): string {
  return createHash('sha256').update(name).digest('hex').slice(0, 32);
}

export const domain = { id: 'default', name: 'Default' };

export const project: Project = { id: idOf(projectName), name: projectName };
export const adminProject: Project = { id: idOf('admin'), name: 'admin' };

export function userNamed(username: keyof typeof passwords): User {
  return {
    id: idOf(`user ${username}`),
    username,
    password: passwords[username],
  };
}

export const users = (Object.keys(passwords) as (keyof typeof passwords)[]).map(
  userNamed,
);

/** Each user has a role on one project. */
export function projectOf({ username }: User): Project {
  return username === 'admin' ? adminProject : project;
}

export const applicationCredential = {
  id: idOf('application credential'),
  name: 'slipway',
  secret: 'application-stand-in',
  user: userNamed('slipway'),
};
