import {
  invalidValue,
  required,
  tooLong,
  type FieldError,
} from './fieldErrors';
import type { ObjectMeta } from './objects';

const annotationBytes = 256 * 1024;
const dnsLabel = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/;
const labelValue = /^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$/;

function isSubdomain(name: string): boolean {
  return (
    name.length <= 253 && name.split('.').every(part => dnsLabel.test(part))
  );
}

function isQualifiedName(key: string): boolean {
  const [name, prefix, ...rest] = key.split('/').reverse();
  return (
    !rest.length &&
    name !== '' &&
    labelValue.test(name) &&
    (prefix === undefined || isSubdomain(prefix))
  );
}

function checkKeys(path: string, keys: string[]): FieldError[] {
  return keys
    .filter(key => !isQualifiedName(key))
    .map(key =>
      invalidValue(
        path,
        key,
        "name part must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character",
      ),
    );
}

export function checkDnsLabel(path: string, name: string): FieldError[] {
  return dnsLabel.test(name) && name.length <= 63
    ? []
    : [
        invalidValue(
          path,
          name,
          "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must start and end with an alphanumeric character",
        ),
      ];
}

export function checkLabels(
  path: string,
  labels: Record<string, string> = {},
): FieldError[] {
  return [
    ...checkKeys(path, Object.keys(labels)),
    ...Object.values(labels)
      .filter(value => !labelValue.test(value))
      .map(value =>
        invalidValue(
          path,
          value,
          "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character",
        ),
      ),
  ];
}

export function checkMetadata({
  name,
  labels,
  annotations = {},
}: ObjectMeta): FieldError[] {
  const size = Buffer.byteLength(Object.entries(annotations).flat().join(''));
  return [
    ...(name
      ? checkDnsLabel('metadata.name', name)
      : [required('metadata.name', 'name or generateName is required')]),
    ...checkLabels('metadata.labels', labels),
    ...checkKeys(
      'metadata.annotations',
      Object.keys(annotations).map(key => key.toLowerCase()),
    ),
    ...(size > annotationBytes
      ? [tooLong('metadata.annotations', annotationBytes)]
      : []),
  ];
}
