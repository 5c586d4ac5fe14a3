import type { Generation } from '../types';

export interface Project {
  name: string;
  namespace: string;
}

export const projects: Record<Generation, Project> = {
  'v1.107': { name: 'ma-24', namespace: 'garden-ma-24' },
  'v1.149': { name: 'demo', namespace: 'garden-demo-4c6e3' },
};
