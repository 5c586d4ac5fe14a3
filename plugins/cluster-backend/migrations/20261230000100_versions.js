// @ts-check

const { chunk, groupBy } = require('lodash');
const { coerce } = require('semver');

const indexes = {
  clusters_by_health:
    "(case health when 'unhealthy' then 0 when 'degraded' then 1 when 'unknown' then 2 else 3 end), name, target",
  clusters_by_version: 'version_order, name, target',
  clusters_by_owner: 'owner, name, target',
};

/** @param {import('knex').Knex} knex */
async function fillVersions(knex) {
  const rows = await knex('clusters').select('target', 'name', 'status');
  const byVersion = groupBy(
    rows,
    row => JSON.parse(row.status).version?.replace(/^v/, '') ?? '',
  );
  for (const [version, clusters] of Object.entries(byVersion)) {
    const parsed = coerce(version);
    for (const some of version ? chunk(clusters, 500) : []) {
      await knex('clusters')
        .whereIn(
          ['target', 'name'],
          some.map(({ target, name }) => [target, name]),
        )
        .update({
          version,
          minor: parsed && `${parsed.major}.${parsed.minor}`,
          version_order: (parsed?.version.split('.') ?? [])
            .map(part => part.padStart(6, '0'))
            .join(''),
        });
    }
  }
}

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('clusters', table => {
    table.text('version').comment('That of the status, without a leading v');
    table.text('minor').comment('Such as 1.33');
    table
      .text('version_order')
      .notNullable()
      .defaultTo('')
      .comment('Digits that sort as the version does');
    table.dropIndex('owner');
  });
  await fillVersions(knex);
  for (const [name, keys] of Object.entries(indexes)) {
    await knex.raw(`create index ${name} on clusters (${keys})`);
  }
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const name of Object.keys(indexes)) {
    await knex.raw(`drop index ${name}`);
  }
  // Not dropColumns: on SQLite it builds the table anew, and the end dates go with the old one.
  for (const column of ['version', 'minor', 'version_order']) {
    await knex.raw(`alter table clusters drop column ${column}`);
  }
  await knex.schema.alterTable('clusters', table => {
    table.index('owner');
  });
};
