import type { PuppetOptions } from '@slipway/plugin-cluster-common/internal';

export const offer: PuppetOptions = {
  moduleVersion: 3,
  versions: ['1.32.2', '1.31.6', '1.30.9'],
  allowedHosts: ['*.example.com'],
  allowedServers: ['*.example.com'],
  controlPlaneUrls: ['https://lb1.example.com:6443'],
  takenHosts: [],
  defaults: { 'k8s::container_manager': 'containerd' },
};

/** jsdom's files cannot be read as text. */
export const fileOf = (name: string, text: string) =>
  Object.assign(new File([text], name), { text: async () => text });

/** The backend's answer for files that hold this. */
export const importOf = (spec: object) => ({
  items: [{ provider: 'puppet', name: '', spec }],
  findings: [],
});
