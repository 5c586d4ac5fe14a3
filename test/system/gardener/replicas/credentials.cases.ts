import { createPrivateKey, randomBytes } from 'node:crypto';
import { stringify } from 'yaml';
import { eventually } from '../../harness/eventually';
import { whenClosed } from '../../harness/requests';
import { runbookShootSpec } from '../../harness/runbook';
import { site, tokenIn } from './site';

const cluster = { target: 'stand-in', name: 'marked' };
const mark = (purpose: string) =>
  `${purpose}-${randomBytes(16).toString('hex')}`;
const importedSecret = mark('imported');
/** Given only as part of a longer text in Base64, each at another alignment. */
const planted = [mark('a'), mark('b'), mark('c')];

/** As it is, in hex, and in both kinds of Base64 wherever in a longer text it stood. */
function formsOf(secret: string | Buffer): string[] {
  const bytes = Buffer.from(secret);
  const aligned = [0, 1, 2].map(skip =>
    bytes.subarray(skip, bytes.length - ((bytes.length - skip) % 3)),
  );
  return [
    `${bytes}`,
    bytes.toString('hex'),
    ...aligned.map(part => part.toString('base64')),
    ...aligned.map(part => part.toString('base64url')),
  ];
}

let places: Record<string, string>;
let requestId: string;
let notificationId: string;
let handedOut: string;

function placesWith(secret: string | Buffer): string[] {
  const forms = formsOf(secret);
  return Object.keys(places).filter(place =>
    forms.some(form => places[place].includes(form)),
  );
}

/** Imports a file with a Secret in it, whole and broken, and orders its Shoot through the form's template. */
async function orderFromImport(): Promise<string> {
  const { developer } = site.at[0];
  const secret = stringify({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'cloud' },
    stringData: { password: importedSecret },
    data: { token: btoa(importedSecret) },
  });
  const shoot = stringify({
    apiVersion: 'core.gardener.cloud/v1beta1',
    kind: 'Shoot',
    metadata: { name: cluster.name },
    spec: runbookShootSpec(),
  });
  for (const text of [
    secret,
    secret.replace(importedSecret, `"${importedSecret}`),
    secret.replace(importedSecret, `${importedSecret}: [`),
    secret.replace(importedSecret, `*${importedSecret}`),
  ]) {
    await expect(developer.cluster.importText({ text })).rejects.toMatchObject({
      statusCode: 400,
    });
  }
  const { items } = await developer.cluster.importText({
    text: `${secret}---\n${shoot}`,
  });

  await developer.api('/scaffolder/v2/tasks', {
    templateRef: 'template:default/cluster-gardener-create',
    values: {
      ...cluster,
      spec: items[0].spec,
      reason: planted
        .map((value, at) => btoa(`${'-'.repeat(at)}${value} and more`))
        .join(' '),
    },
  });
  return eventually(
    async () => (await developer.cluster.listRequests(cluster)).items[0].id,
  );
}

async function openEveryPage(): Promise<void> {
  const path = `/cluster/clusters/${cluster.target}/${cluster.name}`;
  for (const page of [
    path,
    `${path}/outlook`,
    `${path}/export`,
    '/cluster/me',
    '/cluster/clusters',
    '/cluster/requests?limit=100',
    '/cluster/targets',
    '/cluster/targets/garden/options',
    '/cluster/audit/entries.csv',
    '/cluster/audit/report.csv',
    '/cluster/audit/log.jsonl',
    '/cluster/audit/keys.pem',
    '/catalog/entities',
  ]) {
    const { status } = await site.at[1]['platform-1'].fetch(page);
    expect({ page, status }).toEqual({ page, status: 200 });
  }
  // The backend writes config into it.
  await site.recorder.fetch(`${site.portal.url}/clusters`);
}

async function readTaskRecords(): Promise<unknown[]> {
  const { api } = site.at[0]['platform-1'];
  const { tasks } = await api<any>('/scaffolder/v2/tasks?limit=1000');
  const records = [...tasks];
  for (const { id } of tasks) {
    records.push(await api(`/scaffolder/v2/tasks/${id}/events`));
  }
  return records;
}

describe('marked credentials', () => {
  beforeAll(async () => {
    const { portal, recorder } = site;
    const { developer } = site.at[0];
    requestId = await orderFromImport();
    const { plan } = await developer.cluster.getRequest(requestId);
    await site.at[1]['platform-1'].cluster.approve(requestId, {
      digest: plan.digest,
    });
    await whenClosed(developer, requestId);
    const access = await developer.cluster.getKubeconfig(cluster, {
      role: 'admin',
    });
    handedOut = tokenIn(access.kubeconfig);
    await openEveryPage();
    await eventually(async () => {
      notificationId = (await developer.notifications()).find(({ payload }) =>
        payload.link?.endsWith(requestId),
      )!.id;
      expect(recorder.signals.join()).toContain(notificationId);
    });

    const notifications = await Promise.all(
      Object.values(site.at[1]).map(session => session.notifications()),
    );
    const replies = (isDownload: boolean) =>
      recorder.replies
        .filter(({ url }) => url.endsWith('/kubeconfig') === isDownload)
        .map(({ text }) => text)
        .join('\n');
    places = {
      'task records': JSON.stringify(await readTaskRecords()),
      notifications: JSON.stringify(notifications),
      signals: recorder.signals.join('\n'),
      replies: replies(false),
      'the download': replies(true),
      logs: portal.output(),
      'database rows': await portal.database.dump(),
    };
  });

  it('are searched for in a way that finds what is there, also in Base64', () => {
    expect(placesWith(requestId)).toEqual([
      'task records',
      'notifications',
      'replies',
      'logs',
      'database rows',
    ]);
    expect(placesWith(notificationId)).toContain('signals');
    for (const value of planted) {
      expect(placesWith(value)).toEqual(
        expect.arrayContaining(['task records', 'replies', 'database rows']),
      );
    }
  });

  it.each<[string, () => (string | Buffer)[]]>([
    [
      "the targets' tokens, old and new",
      // Of a JWT, the signature is what must stay secret.
      () =>
        [...site.tokens.keys(), site.standInToken].map(token =>
          token.split('.').at(-1)!,
        ),
    ],
    [
      'the encryption key',
      () => {
        const { encryption } = site.portal.keys;
        return [encryption, Buffer.from(encryption, 'base64')];
      },
    ],
    [
      'the signing key',
      () => {
        const { signing } = site.portal.keys;
        const { d } = createPrivateKey(signing).export({ format: 'jwk' });
        return [signing.split('\n')[1], Buffer.from(d!, 'base64url')];
      },
    ],
    ['a secret in an imported file', () => [importedSecret]],
  ])('are nowhere: %s', (_, secrets) => {
    expect(secrets().flatMap(placesWith)).toEqual([]);
  });

  it('leave only in the download of a kubeconfig, which is audited', async () => {
    expect(placesWith(handedOut)).toEqual(['the download']);
    const { items } = await site.at[0].auditor.cluster.listAuditEntries({
      name: cluster.name,
      event: 'cluster.accessed',
    });
    expect(items).toMatchObject([{ actor: 'user:default/developer' }]);
  });
});
