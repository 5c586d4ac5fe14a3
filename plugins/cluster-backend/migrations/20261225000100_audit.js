// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('audit_entries', table => {
    table.integer('sequence').primary();
    table.text('request_id').index();
    table.text('text').notNullable().comment('Exactly what was hashed');
    table.text('hash').notNullable();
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
  await knex.schema.dropTable('audit_entries');
};
