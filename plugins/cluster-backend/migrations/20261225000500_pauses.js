// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('runs', table => {
    table
      .text('turn')
      .notNullable()
      .defaultTo('waiting')
      .comment('waiting for a slot, holding one, or aside');
    table
      .bigInteger('approved_at')
      .notNullable()
      .defaultTo(0)
      .comment('Its place in the line');
    table.boolean('paused').notNullable().defaultTo(false);
    table.boolean('delayed').notNullable().defaultTo(false);
    table
      .integer('failed_tries')
      .notNullable()
      .defaultTo(0)
      .comment('In this pause, since the target was last down');
  });

  await knex.schema.createTable('slot_lock', table => {
    table.integer('id').primary().comment('One row, locked to take a slot');
  });
  await knex('slot_lock').insert({ id: 1 });

  await knex.schema.alterTable('targets', table => {
    table.bigInteger('failing_since').comment('Set until a watch holds again');
    table.boolean('needs_operator').notNullable().defaultTo(false);
  });

  await knex.schema.createTable('credential_notices', table => {
    table.text('target').notNullable();
    table.bigInteger('expires_at').notNullable();
    table.text('stage').notNullable();
    table.primary(['target', 'expires_at', 'stage']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('credential_notices');
  await knex.schema.dropTable('slot_lock');
  await knex.schema.alterTable('targets', table => {
    table.dropColumns('failing_since', 'needs_operator');
  });
  await knex.schema.alterTable('runs', table => {
    table.dropColumns(
      'turn',
      'approved_at',
      'paused',
      'delayed',
      'failed_tries',
    );
  });
};
