/** Stops what a test file started, last first, even if its set-up failed midway. */
export class Cleanups {
  private readonly started: { stop(): Promise<unknown> }[] = [];

  add<Server extends { stop(): Promise<unknown> }>(server: Server): Server {
    this.started.unshift(server);
    return server;
  }

  async run(): Promise<void> {
    for (const server of this.started.splice(0)) {
      await server.stop();
    }
  }
}
