// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('requests', table => {
    table.text('waits_for').comment('Set and cleared with the message');
  });

  await knex.schema.createTable('step_waits', table => {
    table.text('request_id').notNullable().references('requests.id');
    table.text('step_id').notNullable();
    table.text('task_id').comment('The last task that ended at this step');
    table.text('confirmation').comment('What a person can confirm now');
    table
      .boolean('asked')
      .notNullable()
      .defaultTo(false)
      .comment('Whether the owners were asked to confirm');
    table.boolean('confirmed').notNullable().defaultTo(false);
    table
      .boolean('passed')
      .notNullable()
      .defaultTo(false)
      .comment('Whether the step has been let through');
    table.primary(['request_id', 'step_id']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('step_waits');
  await knex.schema.alterTable('requests', table => {
    table.dropColumn('waits_for');
  });
};
