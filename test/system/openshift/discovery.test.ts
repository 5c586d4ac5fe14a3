import { startCheckedGcp } from '../harness/gcp';

const compute = '/compute/v1/projects/sandbox-network';
const firewalls = `${compute}/global/firewalls`;
const project = '/v1/projects/sandbox-clusters';
const rule = { name: 'web', allowed: [{ IPProtocol: 'tcp', ports: ['80'] }] };

/** The check comes before sign-in, so a request that passes it gets 401. */
async function send(line: string, body?: object) {
  const gcp = await startCheckedGcp();
  const [method, path] = line.split(' ');
  const { status } = await fetch(gcp.url + path, {
    method,
    body: JSON.stringify(body),
  });
  return { status, stopped: gcp.stop() };
}

describe("the check against Google's discovery documents", () => {
  it.each([
    [`POST ${firewalls}`, rule],
    [`GET ${firewalls}?maxResults=5&filter=name%3Dweb`, undefined],
    [`GET ${project}/services:batchGet?names=a&names=b`, undefined],
    [`POST ${project}/serviceAccounts`, { accountId: 'lab-x7k2p-m' }],
    [
      'POST /v3/projects/sandbox-network:getIamPolicy',
      { options: { requestedPolicyVersion: 3 } },
    ],
    [
      'GET /dns/v1/projects/sandbox-clusters/managedZones/public/rrsets?name=a.',
      undefined,
    ],
    ['POST /upload/storage/v1/b/files/o?uploadType=media&name=a', { any: 1 }],
  ])('lets %s through', async (line, body) => {
    const { status, stopped } = await send(line, body);
    await stopped;
    expect(status).toBe(401);
  });

  it.each([
    ['no API has this method', `GET ${compute}/global/firewall`, undefined],
    [
      'no API has this method',
      `PATCH ${compute}/regions/us-central1/targetPools/a`,
      {},
    ],
    ['firewall must match', `GET ${firewalls}/Web`, undefined],
    ['pageSize is not a parameter', `GET ${firewalls}?pageSize=5`, undefined],
    [
      'maxResults must be of type integer',
      `GET ${firewalls}?maxResults=all`,
      undefined,
    ],
    ['project is required', 'GET /storage/v1/b', undefined],
    ['it takes no body', `DELETE ${firewalls}/web`, rule],
    ['body.name is required', `POST ${firewalls}`, {}],
    [
      'body.labels is not a field of Firewall',
      `POST ${firewalls}`,
      { ...rule, labels: {} },
    ],
    [
      'body.direction cannot be IN',
      `POST ${firewalls}`,
      { ...rule, direction: 'IN' },
    ],
    [
      'body.allowed[0].ports[0] must be of type string',
      `POST ${firewalls}`,
      { ...rule, allowed: [{ ports: [80] }] },
    ],
    [
      'body.sizeGb must be of type string',
      `POST ${compute}/zones/us-central1-a/disks`,
      { name: 'a', sizeGb: 128 },
    ],
    [
      'body.displayName is not a field',
      `POST ${project}/serviceAccounts`,
      { displayName: 'a' },
    ],
  ])('fails the test with "%s" for %s', async (departure, line, body) => {
    const { status, stopped } = await send(line, body);
    await expect(stopped).rejects.toThrow(departure);
    expect(status).toBe(400);
  });
});
