import fc from 'fast-check';
import { scrubberOf } from './scrubber';

it('hides a secret as it is, and as JSON, a URL and base64 carry it', () => {
  const secrets = fc.string().map(text => `s${text}t`);
  fc.assert(
    fc.property(secrets, secret => {
      const forms = [
        secret,
        JSON.stringify(secret),
        encodeURIComponent(secret),
        btoa(secret),
      ];
      expect(forms.map(scrubberOf(['s', secret]))).toEqual([
        '***',
        '"***"',
        '***',
        '***',
      ]);
    }),
    { seed: 1 },
  );
});
