import type { Finding } from '@slipway/plugin-cluster-common';
import { error } from '../../shared/findings';
import { dnsLabelSchema } from '../../shared/names';

export const resourceNameRule =
  'Give a name, not a URL: at most 63 lower-case letters, digits and hyphens, starting with a letter.';

export function isResourceName(name: string): boolean {
  return /^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/.test(name);
}

function isDomain(name: string): boolean {
  return name
    .split('.')
    .every(label => dnsLabelSchema.safeParse(label).success);
}

function whyNoClusterName(name: string): string | undefined {
  if (!isDomain(name) || !/^[a-z]/.test(name)) {
    return 'A name has only lower-case letters, digits and hyphens, starts with a letter, and ends with a letter or digit.';
  }
  if (name.length > 54) return 'A name has at most 54 characters.';
  return /^goog|g[o0]{2}gle/.test(name)
    ? 'Google Cloud refuses names that start with "goog" or contain "google", also with zeros.'
    : undefined;
}

export function checkNames(name: string, baseDomain: string): Finding[] {
  const findings: Finding[] = [];
  const cause = whyNoClusterName(name);
  if (cause) findings.push(error('name-invalid', 'name', cause));

  const path = 'installConfig.baseDomain';
  if (!baseDomain) {
    const message =
      "Give the domain that the cluster's own name goes under, such as example.com.";
    findings.push(error('field-missing', path, message));
  } else if (!isDomain(baseDomain)) {
    const message =
      'A domain has only lower-case letters, digits, hyphens and dots, such as example.com.';
    findings.push(error('domain-invalid', path, message));
  } else if (`${name}.${baseDomain}`.length > 253) {
    const message =
      "With the cluster's name before it, the domain is longer than 253 characters.";
    findings.push(error('domain-invalid', path, message));
  }
  return findings;
}
