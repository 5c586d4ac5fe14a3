import type { JsonValue } from '@backstage/types';
import { Document, Scalar, visit, type ScalarTag } from 'yaml';

const ordinaryText = /^[A-Za-z0-9/][\w ./:@+*,=()-]*$/;
const ordinaryLines = /^[!-~][ -~\n]*[!-~]\n?$/;
/** Go's number parser, which kubectl uses, takes more than either version of YAML does. */
const numberInGo = /^(0_*[box][\da-f_]*|\d[\d_]*(\.[\d_]*)?(e[-+_\d]+)?)$/i;
/** JSON leaves these bare, but YAML 1.1 reads them as line breaks or refuses them. */
const unprintable = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** YAML 1.1 takes `1e-7` for text, and `1.0e-7` for a number. */
const exponentWithPoint: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  test: /^-?\d\.0e[-+]\d+$/,
  identify: value => typeof value === 'number' && /^-?\de/.test(`${value}`),
  resolve: Number,
  stringify: ({ value }) => `${value}`.replace('e', '.0e'),
};

/** YAML that readers of versions 1.1 and 1.2 both read back as `value`. */
export function writeYaml(value: JsonValue): string {
  const document = new Document(value, {
    aliasDuplicateObjects: false,
    customTags: tags => [exponentWithPoint, ...tags],
    compat: 'yaml-1.1',
  });
  visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value === 'string' && needsQuotes(scalar.value)) {
        scalar.type = Scalar.QUOTE_DOUBLE;
      }
    },
  });
  return document
    .toString({ lineWidth: 0, doubleQuotedAsJSON: true, singleQuote: false })
    .replace(
      unprintable,
      char => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}

function needsQuotes(text: string): boolean {
  if (text.includes('\n')) return !ordinaryLines.test(text);
  return !ordinaryText.test(text) || numberInGo.test(text);
}
