import fc from 'fast-check';
import { generateKeySync } from 'node:crypto';
import { KeyRing } from './KeyRing';

const newKey = () => generateKeySync('aes', { length: 256 });
const [older, newer] = [newKey(), newKey()];
const text = fc.string({ unit: 'binary' });

describe('KeyRing', () => {
  it('opens any text with any key of the list, and never seals it twice alike', () => {
    fc.assert(
      fc.property(text, text, (value, label) => {
        const ring = new KeyRing([older]);
        const sealed = ring.seal(value, label);
        expect(new KeyRing([newer, older]).open(sealed, label)).toBe(value);
        expect(ring.seal(value, label)).not.toEqual(sealed);
      }),
      { seed: 8 },
    );
  });

  it('notices a change to any byte, and a cut at any length', () => {
    const ring = new KeyRing([older]);
    const { keyId, sealed } = ring.seal('password', 'a/b');
    const bytes = Buffer.from(sealed, 'base64');
    for (const index of bytes.keys()) {
      const changed = Buffer.from(bytes);
      changed[index] ^= 1;
      for (const damaged of [changed, bytes.subarray(0, index)]) {
        expect(() =>
          ring.open({ keyId, sealed: damaged.toString('base64') }, 'a/b'),
        ).toThrow('The secret a/b does not open');
      }
    }
  });

  it('names a key that it lacks', () => {
    const sealed = new KeyRing([newer, older]).seal('password', 'a/b');
    expect(() => new KeyRing([older]).open(sealed, 'a/b')).toThrow(
      `needs the key ${sealed.keyId}, which is not in cluster.keys.encryption`,
    );
  });
});
