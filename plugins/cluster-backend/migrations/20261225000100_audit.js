// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('audit_entries', table => {
    table.integer('sequence').primary();
    table.text('text').notNullable().comment('Exactly what was hashed');
    table.text('hash').notNullable();
    // The rest are copies of parts of the text, for filters.
    table.bigInteger('at').notNullable().index();
    table.text('actor').notNullable();
    table.text('event').notNullable();
    table.text('request_id').index();
    table.text('target');
    table.text('name').index();
    table.text('owner');
    table.text('provider');
    table.text('environment');
    table.text('change_kind').comment('Set if it is a row of the report');
    table.index(['sequence'], 'audit_entries_changes', {
      predicate: knex.whereNotNull('change_kind'),
    });
  });

  await knex.schema.createTable('audit_checkpoints', table => {
    table.integer('sequence').primary().comment('The last entry it covers');
    table.text('key_id').notNullable();
    table.text('token').notNullable();
  });

  await knex.schema.createTable('audit_head', table => {
    table.integer('sequence').notNullable();
    table.text('hash').notNullable();
  });
  await knex('audit_head').insert({ sequence: 0, hash: '0'.repeat(64) });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('audit_head');
  await knex.schema.dropTable('audit_checkpoints');
  await knex.schema.dropTable('audit_entries');
};
