import fc from 'fast-check';
import { messageOf, namesRequest } from './message';

const text = fc
  .array(
    fc.oneof(
      fc.string({ unit: 'binary', maxLength: 5 }),
      fc.constantFrom('\n', '\r', '\0', '\u2028', 'Slipway-Request: other'),
    ),
  )
  .map(parts => parts.join(''));

it("lets no user's text pass for a trailer", () => {
  fc.assert(
    fc.property(text, text, text, (subject, requester, approver) => {
      const message = messageOf(
        { subject, requester, approvers: [approver], requestId: 'own' },
        { withChangeId: false },
      );
      const lines = message.split(/[\n\r\0\u2028]/).slice(1, -1);
      expect(lines.map(line => line.split(':')[0])).toEqual([
        '',
        'Requested-by',
        'Approved-by',
        'Slipway-Request',
      ]);
      expect(namesRequest(message, 'own')).toBe(true);
      expect(namesRequest(message, 'other')).toBe(false);
    }),
    { seed: 1 },
  );
});
