// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('campaigns', table => {
    table.increments('number').comment('The order in which they were made');
    table.text('id').notNullable().unique();
    table.text('state').notNullable().index();
    table.text('message');
    table.text('requester').notNullable().index();
    table.text('title').notNullable();
    table.text('description').notNullable();
    table.text('reason');
    table.text('filter').notNullable();
    table.text('change').notNullable();
    table
      .text('csv')
      .comment('Apart from the change, as only a repeat reads it');
    table.text('rollout').notNullable();
    table
      .text('grants')
      .notNullable()
      .comment("The permission policy's answers for the requester");
    table.text('appraisal').notNullable().comment('Of the members so far');
    table.text('digest');
    table.boolean('submitted').notNullable().defaultTo(false);
    table.text('votes').notNullable().defaultTo('[]');
    table.integer('wave_count').notNullable().defaultTo(0);
    table.integer('wave').comment('Set once it is approved');
    table
      .integer('failures')
      .notNullable()
      .defaultTo(0)
      .comment('Since it was last resumed from a stop');
    table.bigInteger('answer_by').notNullable();
    table.bigInteger('created_at').notNullable();
    table.bigInteger('updated_at').notNullable();
  });

  await knex.schema.createTable('campaign_members', table => {
    table.text('campaign_id').notNullable().references('campaigns.id');
    table.integer('position').notNullable();
    table.text('target').notNullable();
    table.text('name').notNullable();
    table.integer('line');
    table.text('provider');
    table.text('owner').comment('Afterwards');
    table.text('environment');
    table.text('state').notNullable();
    table.text('message');
    table.text('intent').comment('Kept only until its turn');
    table.text('digest').comment('Set if it is part of what is approved');
    table.text('group_id');
    table.integer('wave');
    table.text('request_id');
    table.text('health_before').comment('When its request was filed');
    table.bigInteger('well_since').comment('When its soak began');
    table.primary(['campaign_id', 'position']);
    table.index(
      ['campaign_id', 'state', 'wave', 'position'],
      'campaign_members_by_state',
    );
    table.index(
      ['campaign_id', 'target', 'position'],
      'campaign_members_to_plan',
      {
        predicate: knex.whereRaw("state = 'unplanned'"),
      },
    );
    table.index(['campaign_id'], 'campaign_members_under_way', {
      predicate: knex.whereRaw("state in ('running', 'soaking')"),
    });
  });

  await knex.schema.createTable('campaign_groups', table => {
    table.text('campaign_id').notNullable().references('campaigns.id');
    table.text('id').notNullable();
    table.integer('sample').notNullable().comment('The member that it shows');
    table.integer('harm').notNullable().comment('Orders the list');
    table.text('summary').notNullable();
    table.primary(['campaign_id', 'id']);
  });

  await knex.schema.alterTable('requests', table => {
    table.text('campaign_id').comment('The campaign that filed it');
  });

  await knex.schema.alterTable('audit_entries', table => {
    table.index(['at'], 'audit_entries_of_campaigns', {
      predicate: knex.whereRaw("event like 'campaign.%'"),
    });
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.alterTable('audit_entries', table => {
    table.dropIndex([], 'audit_entries_of_campaigns');
  });
  // On SQLite, Knex's dropColumn rebuilds a table that others refer to.
  await knex.raw('alter table requests drop column campaign_id');
  await knex.schema.dropTable('campaign_groups');
  await knex.schema.dropTable('campaign_members');
  await knex.schema.dropTable('campaigns');
};
