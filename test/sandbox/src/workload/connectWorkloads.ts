import type { WorkloadClusters } from './types';

/** Drives the stand-in clusters of another process. */
export function connectWorkloads(controlUrl: string): WorkloadClusters {
  async function call<Answer>(
    method: string,
    segments: string[],
    body?: object,
  ): Promise<Answer> {
    const response = await fetch(
      [controlUrl, ...segments.map(encodeURIComponent)].join('/'),
      {
        method,
        headers: { 'Content-Type': 'application/json', Connection: 'close' },
        body: body && JSON.stringify(body),
      },
    );
    const text = await response.text();
    if (!response.ok) throw new Error(text);
    return text ? JSON.parse(text) : (undefined as Answer);
  }

  return {
    ensure: name => call('PUT', [name]),
    setNodes: (name, nodes) => call('PUT', [name, 'nodes'], nodes),
    remove: name => call('DELETE', [name]),
    names: () => call('GET', []),
  };
}
