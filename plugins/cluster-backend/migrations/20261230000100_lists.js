// @ts-check

const { pick } = require('lodash');
const { coerce } = require('semver');

const indexes = {
  clusters_by_health:
    "(case health when 'unhealthy' then 0 when 'degraded' then 1 when 'unknown' then 2 else 3 end), name, target",
  clusters_by_version: 'version_order, name, target',
  clusters_by_owner: 'owner, name, target',
  // Few rows differ in these, so it is tiny, and a total can be read from it alone.
  clusters_by_kind:
    'health, environment, minor, phase, provider, owner, target',
};

const documents = ['spec', 'status', 'approved_spec'];

/**
 * A total reads every row. With the documents stored apart, the table is a
 * fifth of the size; uncompressed, they are also quicker to write.
 *
 * @param {import('knex').Knex} knex
 * @param {boolean} apart
 */
async function storeDocuments(knex, apart) {
  if (knex.client.dialect === 'postgresql') {
    const changes = [
      apart ? 'set (toast_tuple_target = 768)' : 'reset (toast_tuple_target)',
      ...documents.map(
        column =>
          `alter ${column} set storage ${apart ? 'external' : 'extended'}`,
      ),
    ];
    await knex.raw(`alter table clusters ${changes.join(', ')}`);
  }
}

/** @param {import('knex').Knex} knex */
async function fillColumns(knex) {
  const rows = await knex('clusters').select('target', 'name', 'status');
  for (const { status: text, ...ref } of rows) {
    const status = JSON.parse(text);
    const version = status.version?.replace(/^v/, '') || null;
    const parsed = coerce(version);
    await knex('clusters')
      .where(ref)
      .update({
        brief_status: JSON.stringify(
          pick(status, 'phase health message progress version size'.split(' ')),
        ),
        version,
        minor: parsed && `${parsed.major}.${parsed.minor}`,
        version_order: (parsed?.version.split('.') ?? [])
          .map(part => part.padStart(6, '0'))
          .join(''),
      });
  }
}

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('clusters', table => {
    table
      .text('brief_status')
      .notNullable()
      .defaultTo('')
      .comment('What a list says of the status');
    table.text('version').comment('That of the status, without a leading v');
    table.text('minor').comment('Such as 1.33');
    table
      .text('version_order')
      .notNullable()
      .defaultTo('')
      .comment('Digits that sort as the version does');
    table.dropIndex('owner');
  });
  await storeDocuments(knex, true);
  await fillColumns(knex);
  for (const [name, keys] of Object.entries(indexes)) {
    await knex.raw(`create index ${name} on clusters (${keys})`);
  }
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const name of Object.keys(indexes)) {
    await knex.raw(`drop index ${name}`);
  }
  await storeDocuments(knex, false);
  // Not dropColumns: on SQLite it builds the table anew, and the end dates go with the old one.
  for (const column of ['brief_status', 'version', 'minor', 'version_order']) {
    await knex.raw(`alter table clusters drop column ${column}`);
  }
  await knex.schema.alterTable('clusters', table => {
    table.index('owner');
  });
};
