// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('secrets', table => {
    // No foreign key: an adoption has no row yet, and a failed create may have none left.
    table.text('cluster_id').notNullable();
    table.text('name').notNullable();
    table.text('key_id').notNullable().index();
    table.text('sealed').notNullable();
    table.primary(['cluster_id', 'name']);
  });

  await knex.schema.createTable('keys_in_use', table => {
    table.text('key_id').primary().comment('The first key of some replica');
    table.bigInteger('used_until').notNullable();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('keys_in_use');
  await knex.schema.dropTable('secrets');
};
