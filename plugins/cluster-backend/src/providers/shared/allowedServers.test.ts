import { isServerAllowed } from './allowedServers';

const allowed = ['api.example', '10.1.0.0/16', '192.0.2.7', 'fd00::/8'];

it.each([
  ['API.example', true],
  ['api.example.other', false],
  ['10.1.200.3', true],
  ['10.2.0.3', false],
  ['10.1.0.0/16.example', false],
  ['192.0.2.7', true],
  ['192.0.2.70', false],
  ['[::ffff:a01:1]', true],
  ['[fd00::1]', true],
  ['[fe00::1]', false],
])('%s is allowed: %s', (host, expected) => {
  expect(isServerAllowed(host, allowed)).toBe(expected);
});
