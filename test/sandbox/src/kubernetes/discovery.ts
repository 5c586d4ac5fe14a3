import { Router } from 'express';
import { groupBy } from 'lodash';
import { apiVersionOf, type Resource } from './objects';

/** What kubectl and generic clients read to map a kind to its path. */
export function discoveryRouter(resources: Resource[]): Router {
  const router = Router();
  const groups: object[] = [];
  for (const [groupVersion, members] of Object.entries(
    groupBy(resources, apiVersionOf),
  )) {
    const [{ group, version }] = members;
    if (group)
      groups.push({
        name: group,
        versions: [{ groupVersion, version }],
        preferredVersion: { groupVersion, version },
      });
    router.get(`/${group ? 'apis' : 'api'}/${groupVersion}`, (_, response) => {
      response.json({
        kind: 'APIResourceList',
        apiVersion: 'v1',
        groupVersion,
        resources: members.map(({ plural, kind, namespaced, strategy }) => ({
          name: plural,
          singularName: kind.toLowerCase(),
          kind,
          namespaced,
          verbs: [
            'get',
            'list',
            'watch',
            ...(strategy ? ['create', 'update', 'patch', 'delete'] : []),
          ],
        })),
      });
    });
  }
  router.get('/api', (_, response) =>
    response.json({ kind: 'APIVersions', versions: ['v1'] }),
  );
  router.get('/apis', (_, response) =>
    response.json({ kind: 'APIGroupList', apiVersion: 'v1', groups }),
  );
  return router;
}
