import fc from 'fast-check';
import { generateKeyPairSync } from 'node:crypto';
import { memorySecrets } from '../../shared/__testUtils__/memoryRecords';
import { trickyText } from '../repository/__testUtils__/site';
import { EyamlKey, sealSecrets } from '.';
import { literalText, writeHiera } from './hieraText';
import { keys, secretKeys } from './keys';

const pem = { type: 'spki', format: 'pem' } as const;
const newPublicKey = () =>
  `${generateKeyPairSync('rsa', { modulusLength: 1024 }).publicKey.export(pem)}`;
const publicKey = newPublicKey();

describe('text for Hiera', () => {
  it('expands to what it was, with nothing to look up or decrypt', () => {
    const expand = (text: string) =>
      text.replace(
        /%\{([^}]*)\}/g,
        (_, inner) => /^literal\('(.)'\)$/.exec(inner)?.[1] ?? '',
      );
    fc.assert(
      fc.property(trickyText, text => {
        expect(expand(literalText(text))).toBe(text);
        expect(literalText(text)).not.toContain('ENC[');
      }),
      { seed: 6, numRuns: 1000 },
    );
  });

  it('quotes what Ruby would read as something else', () => {
    expect(writeHiera({ 'k8s::a': { oFF: '1,000', '<<': 'nULL' } })).toBe(
      'k8s::a:\n  "oFF": "1,000"\n  !!str "<<": "nULL"\n',
    );
  });
});

describe('EyamlKey', () => {
  const { publicKey: curve, privateKey } = generateKeyPairSync('ec', {
    namedCurve: 'P-256',
  });

  it.each([
    ['no PEM', 'ssh-rsa AAAA'],
    ['a key that is not RSA', `${curve.export(pem)}`],
    ['a private key', `${privateKey.export({ type: 'pkcs8', format: 'pem' })}`],
  ])('refuses %s', (_, text) => {
    expect(() => new EyamlKey(text)).toThrow('public_key.pkcs7.pem');
  });

  it('is the same with CRLF and a byte order mark', () => {
    const saved = `\ufeff${publicKey.replaceAll('\n', '\r\n')}`;
    expect(new EyamlKey(saved).id).toBe(new EyamlKey(publicKey).id);
  });
});

describe('sealSecrets', () => {
  const pair = (name: string) => ({
    cert: `${name} certificate`,
    key: `${name} key`,
  });
  const secrets = {
    ca: pair('kube'),
    aggregatorCa: pair('aggregator'),
    etcdPeerCa: pair('peer'),
    etcdClientCa: pair('client'),
    serviceAccountKey: 'account key',
    tokenSecret: 'abcdefgh12345678',
  };

  it.each([
    ['nothing while all is the same', secrets, publicKey, []],
    [
      'only the token when it rotates',
      { ...secrets, tokenSecret: 'b'.repeat(16) },
      publicKey,
      [keys.tokenSecret, keys.nodeToken],
    ],
    ['every secret for a new public key', secrets, newPublicKey(), secretKeys],
  ])('encrypts again %s', async (_, next, nextKey, expected) => {
    const store = memorySecrets();
    const first = await sealSecrets(secrets, new EyamlKey(publicKey), store);
    const second = await sealSecrets(next, new EyamlKey(nextKey), store);
    expect(
      Object.keys(first).filter(key => first[key] !== second[key]),
    ).toEqual(expected);
    expect(
      Object.keys(first).filter(key => first[key].startsWith('ENC[PKCS7,')),
    ).toEqual(secretKeys);
  });
});
