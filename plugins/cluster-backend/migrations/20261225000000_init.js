// @ts-check

// Times are milliseconds since the epoch, which both engines compare and
// return alike. Documents are JSON text.

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('leases', table => {
    table.text('name').primary();
    table.integer('fence').notNullable().comment('Raised for each new holder');
    table.bigInteger('expires_at').notNullable();
  });

  await knex.schema.createTable('log_cursors', table => {
    table.text('name').primary().comment('Of what follows the audit log');
    table
      .integer('sequence')
      .notNullable()
      .comment('The last audit entry dealt with');
  });
  await knex('log_cursors').insert(
    ['notify', 'follow-up'].map(name => ({ name, sequence: 0 })),
  );

  await knex.schema.createTable('policy', table => {
    table.text('version').comment('The one recorded last in the audit log');
  });
  await knex('policy').insert({ version: null });

  await knex.schema.createTable('targets', table => {
    table.text('name').primary();
    table.bigInteger('observed_until').notNullable();
    table.bigInteger('last_seen_at');
    table.text('error');
  });

  await knex.schema.createTable('clusters', table => {
    table.text('target').notNullable();
    table.text('name').notNullable();
    table.text('provider').notNullable();
    table.text('cluster_id').unique().comment('Set while it is managed');
    table.text('owner').notNullable().index();
    table.text('environment').notNullable();
    table.text('spec').notNullable();
    table.text('status').notNullable();
    table.text('phase').notNullable();
    table.text('health').notNullable();
    table.text('external_id').comment('Set once it has been seen');
    table.text('spec_environment').comment('What the live spec says of it');
    table.text('mark');
    table.text('revision');
    table
      .text('observation_hash')
      .comment('Spares a write when nothing changed');
    table.text('approved_spec').comment('Set while it is managed');
    table.text('drift').comment('Set while it departs from the approved spec');
    table.primary(['target', 'name']);
    table.index(['name', 'target']);
  });

  await knex.schema.createTable('ledger', table => {
    table.text('cluster_id').notNullable();
    table.text('kind').notNullable();
    table.text('id').notNullable();
    table.bigInteger('recorded_at').notNullable();
    table.primary(['cluster_id', 'kind', 'id']);
  });

  await knex.schema.createTable('requests', table => {
    table.increments('number').comment('The order in which they were filed');
    table.text('id').notNullable().unique();
    table.text('target').notNullable();
    table.text('name').notNullable();
    table.text('cluster_id').notNullable().index();
    table.text('state').notNullable().index();
    table.text('message');
    table.text('requester').notNullable().index();
    table.text('provider').notNullable();
    table.text('owner').notNullable();
    table
      .text('next_owner')
      .notNullable()
      .comment('Another only in a hand-over');
    table.text('reason');
    table
      .text('approved_in')
      .comment('The request whose approval covers this one');
    table
      .text('approved_by')
      .comment('Votes, a rule, an earlier approval or an emergency');
    table.text('emergency');
    table
      .boolean('flagged')
      .notNullable()
      .defaultTo(false)
      .comment('An emergency that nobody has reviewed');
    table.integer('risk').notNullable().comment('Orders the inbox');
    table.integer('cost_rise').notNullable().comment('Orders equal risks');
    table.integer('comments').notNullable().defaultTo(0);
    table.bigInteger('answer_by').notNullable();
    table.text('intent').notNullable();
    table.text('plan').notNullable();
    table.bigInteger('created_at').notNullable();
    table.bigInteger('updated_at').notNullable();
    table.index(['target', 'name', 'number']);
    table.unique(['target', 'name'], {
      indexName: 'requests_one_open_per_cluster',
      predicate: knex.whereRaw(
        "state in ('pending', 'approved', 'running', 'converging')",
      ),
    });
  });

  await knex.schema.createTable('expiries', table => {
    table
      .text('cluster_id')
      .primary()
      .references('clusters.cluster_id')
      .onDelete('CASCADE');
    table.bigInteger('expires_at').notNullable().index();
    table.text('approved_in').notNullable().references('requests.id');
    table.bigInteger('reminded_at');
    table
      .bigInteger('awaited_until')
      .comment('The end of the one wait for an extension');
    table
      .boolean('blocked')
      .notNullable()
      .defaultTo(false)
      .comment('People were told that it cannot be deleted');
    table
      .bigInteger('not_before')
      .notNullable()
      .comment('Spaces out tries that fail');
  });

  await knex.schema.createTable('votes', table => {
    table.text('request_id').notNullable().references('requests.id');
    table.text('voter').notNullable();
    table.text('groups').notNullable().comment("The voter's, at the time");
    table.text('decision').notNullable();
    table.text('comment');
    table.bigInteger('cast_at').notNullable();
    table.primary(['request_id', 'voter']);
  });

  await knex.schema.createTable('awaited_groups', table => {
    table.text('request_id').notNullable().references('requests.id');
    table.text('group_ref').notNullable();
    table.primary(['request_id', 'group_ref']);
  });

  await knex.schema.createTable('runs', table => {
    table.text('request_id').primary().references('requests.id');
    table
      .bigInteger('due_at')
      .notNullable()
      .comment("The end of the run's lease, or the deadline for converging");
    table
      .integer('launch')
      .notNullable()
      .defaultTo(0)
      .comment('Fences out earlier launches');
    table.integer('launches_without_progress').notNullable().defaultTo(0);
    table.text('task_id');
    table.bigInteger('launched_at');
  });

  await knex.schema.createTable('steps', table => {
    table.text('request_id').notNullable().references('requests.id');
    table.text('step_id').notNullable();
    table.text('state').notNullable();
    table.text('result');
    table.bigInteger('started_at');
    table.bigInteger('finished_at');
    table.primary(['request_id', 'step_id']);
  });

  await knex.schema.createTable('step_logs', table => {
    table.increments('id');
    table.text('request_id').notNullable().references('requests.id').index();
    table.text('step_id').notNullable();
    table.text('level').notNullable();
    table.text('message').notNullable();
    table.bigInteger('logged_at').notNullable();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const table of [
    'step_logs',
    'steps',
    'runs',
    'awaited_groups',
    'votes',
    'expiries',
    'requests',
    'ledger',
    'clusters',
    'targets',
    'policy',
    'log_cursors',
    'leases',
  ]) {
    await knex.schema.dropTable(table);
  }
};
