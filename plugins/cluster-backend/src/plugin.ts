import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import {
  actionsRegistryServiceRef,
  metricsServiceRef,
} from '@backstage/backend-plugin-api/alpha';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { scaffolderServiceRef } from '@backstage/plugin-scaffolder-node';
import { signalsServiceRef } from '@backstage/plugin-signals-node';
import { Router } from 'express';
import { throttle } from 'lodash';
import { attachRoutes } from './access/attachRoutes';
import { accessRoutes } from './access/routes';
import { registerActions } from './actions/registerActions';
import { Notary } from './audit/Notary';
import { auditRoutes } from './audit/routes';
import { Jobs } from './background/Jobs';
import { assembleCampaigns } from './campaigns';
import { readSettings } from './config/readSettings';
import { Accountant } from './costs/Accountant';
import { HoldingReader } from './costs/HoldingReader';
import { budgetRoutes } from './costs/routes';
import { Database } from './database/Database';
import { Leases } from './database/Leases';
import { Expirer } from './expiry/Expirer';
import { FollowUps } from './followUps/FollowUps';
import { findingsErrorHandler } from './http/FindingsError';
import { jsonBody } from './http/input';
import { Directory } from './identity/Directory';
import { planLimiter } from './identity/planLimiter';
import { identityRoutes } from './identity/routes';
import { importRoutes } from './imports/routes';
import { Inventory } from './inventory/Inventory';
import { Observer } from './inventory/Observer';
import { inventoryRoutes } from './inventory/routes';
import { Notifier } from './messages/Notifier';
import { optionalNotifications } from './messages/optionalNotifications';
import { relayChanges } from './messages/relayChanges';
import { measureRequests } from './metrics/measureRequests';
import { measureTargets } from './metrics/measureTargets';
import { RunMetrics } from './metrics/RunMetrics';
import { overviewRoutes } from './overview/routes';
import { Permissions } from './permissions/Permissions';
import { Planner } from './planning/Planner';
import { Policy } from './policy/Policy';
import { recordPolicy } from './policy/policyRecord';
import { providers } from './providers';
import { Decisions } from './requests/Decisions';
import { expireUnanswered } from './requests/expireUnanswered';
import { Intake } from './requests/Intake';
import { requestRoutes } from './requests/routes';
import { Converger } from './runs/Converger';
import { Deferrals } from './runs/Deferrals';
import { Dispatcher } from './runs/Dispatcher';
import { Gate } from './runs/Gate';
import { Line } from './runs/Line';
import { runRoutes } from './runs/routes';
import { RunTasks } from './runs/RunTasks';
import { StepDesk } from './runs/StepDesk';
import { StepRunner } from './runs/StepRunner';
import { SecretKeeper } from './secrets/SecretKeeper';
import { noticeExpiry } from './targets/noticeExpiry';
import { recordsOf } from './targets/recordsOf';
import { reportTarget } from './targets/reportTarget';
import { targetRoutes } from './targets/routes';
import { Targets } from './targets/Targets';

/**
 * Plans cluster requests, holds their approvals, runs their steps and keeps
 * the inventory.
 *
 * @public
 */
export const clusterPlugin = createBackendPlugin({
  pluginId: 'cluster',
  register(env) {
    env.registerInit({
      deps: {
        auditor: coreServices.auditor,
        auth: coreServices.auth,
        config: coreServices.rootConfig,
        databaseService: coreServices.database,
        discovery: coreServices.discovery,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        permissionsRegistry: coreServices.permissionsRegistry,
        permissionsService: coreServices.permissions,
        rootLifecycle: coreServices.rootLifecycle,
        scheduler: coreServices.scheduler,
        actionsRegistry: actionsRegistryServiceRef,
        catalog: catalogServiceRef,
        events: eventsServiceRef,
        metrics: metricsServiceRef,
        notifications: notificationService,
        scaffolder: scaffolderServiceRef,
        signals: signalsServiceRef,
      },
      async init(services) {
        const { auth, httpAuth, logger, rootLifecycle, lifecycle } = services;
        const settings = readSettings(services.config, providers);
        const { timing } = settings;
        const policy = new Policy(settings);
        const database = await Database.open(services.databaseService);
        const leases = new Leases(database, timing.leaseMs);
        const jobs = new Jobs(logger);
        const permissions = new Permissions({ ...services, database });
        permissions.register();
        const keeper = await SecretKeeper.open({
          ...settings,
          database,
          logger,
        });
        const targets = new Targets(settings.targets, name =>
          recordsOf(name, database.db, keeper.store),
        );
        await recordPolicy(database, settings);
        const core = {
          ...services,
          ...settings,
          permissions,
          secrets: keeper.store,
          targets,
          database,
          leases,
          jobs,
          notifications: optionalNotifications(services.notifications, logger),
          holdings: new HoldingReader({ targets, timing }),
          runMetrics: new RunMetrics(services.metrics),
        };
        measureRequests(core);
        measureTargets(core);
        registerActions({
          ...services,
          appUrl: services.config.getString('app.baseUrl'),
        });

        const directory = new Directory(core);
        const accountant = new Accountant(core);
        const planner = new Planner({ ...core, directory, accountant, policy });
        const intake = new Intake({ ...core, planner, accountant });
        const deferrals = new Deferrals(core);
        const desk = new StepDesk({
          ...core,
          deferrals,
          runner: new StepRunner(core),
        });
        const notary = new Notary(core);
        const inventory = new Inventory(database, targets, timing);
        const features = {
          ...core,
          directory,
          accountant,
          policy,
          planner,
          inventory,
          limitPlans: planLimiter(core),
        };
        const campaigns = assembleCampaigns(features);
        services.httpRouter.use(
          Router().use(
            // Before the general body parser, since a file has a limit of its own.
            importRoutes(providers, targets, permissions),
            campaigns.routes,
            jsonBody(),
            identityRoutes(directory, permissions),
            targetRoutes(features),
            requestRoutes({
              ...features,
              intake,
              decisions: new Decisions(features),
            }),
            runRoutes(desk, httpAuth),
            inventoryRoutes(features),
            overviewRoutes(features),
            accessRoutes({ ...core, directory }),
            attachRoutes({ ...core, directory }),
            budgetRoutes({ ...core, accountant }),
            auditRoutes({ ...core, notary }),
            findingsErrorHandler,
          ),
        );

        const gate = new Gate({
          ...features,
          planner: new Planner({
            ...features,
            accountant: accountant.forRecheck(),
          }),
        });
        const dispatcher = new Dispatcher({
          ...core,
          gate,
          tasks: new RunTasks(services.scaffolder, auth),
        });
        const line = new Line(core);
        const converger = new Converger(core);
        const notifier = new Notifier(core);
        const followUps = new FollowUps(core);
        const expirer = new Expirer({ ...core, planner, accountant });
        const observers = targets.all.map(target => new Observer(target, core));
        const dispatch = (): void =>
          jobs.wake('dispatch', () => dispatcher.sweep());
        const sweepRequests = (): void => {
          jobs.start('line', () => line.sweep());
          jobs.start('deferred', () => deferrals.sweep());
          jobs.start('converge', () => converger.sweep());
          campaigns.sweep();
          jobs.start('notify', signal => notifier.sweep(signal));
          jobs.start('follow-up', signal => followUps.sweep(signal));
        };

        // Not before: the scaffolder and the catalog answer only once all plugins are up.
        rootLifecycle.addStartupHook(async () => {
          targets.all.forEach(target =>
            jobs.start(`report ${target.name}`, () =>
              reportTarget(target, logger),
            ),
          );
          // An approval must not wait. The rest would never pause while a wave is running.
          database.onChange('requests', dispatch);
          const sweepSoon = throttle(sweepRequests, timing.pollMs / 4);
          database.onChange('requests', sweepSoon);
          database.onChange('campaigns', sweepSoon);
          await services.scheduler.scheduleTask({
            id: 'secrets',
            scope: 'local',
            frequency: { milliseconds: keeper.intervalMs },
            timeout: { minutes: 1 },
            fn: () => jobs.start('secrets', signal => keeper.sweep(signal)),
          });
          await services.scheduler.scheduleTask({
            id: 'credentials',
            scope: 'local',
            frequency: { milliseconds: timing.leaseMs },
            timeout: { minutes: 1 },
            fn: () =>
              targets.all.forEach(target =>
                jobs.start(`credentials ${target.name}`, () =>
                  noticeExpiry(database, target),
                ),
              ),
          });
          await services.scheduler.scheduleTask({
            id: 'sweep',
            scope: 'local',
            frequency: { milliseconds: timing.pollMs },
            timeout: { minutes: 1 },
            fn: () => {
              dispatch();
              sweepRequests();
              jobs.start('unanswered', () => expireUnanswered(database));
              jobs.start('checkpoint', signal => notary.sweep(signal));
              jobs.start('expire', () => expirer.sweep());
              observers.forEach(observer =>
                jobs.start(`observe ${observer.target.name}`, signal =>
                  observer.run(signal),
                ),
              );
            },
          });
        });
        lifecycle.addShutdownHook(relayChanges(core));
        // Early, while the database is still open, so that the leases are handed back.
        rootLifecycle.addBeforeShutdownHook(() => jobs.stop());
      },
    });
  },
});
