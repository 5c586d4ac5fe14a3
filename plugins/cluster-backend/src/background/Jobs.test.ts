import { mockServices } from '@backstage/backend-test-utils';
import { setImmediate as settled } from 'node:timers/promises';
import { Jobs } from './Jobs';

function stage() {
  const begun: string[] = [];
  const ends: (() => void)[] = [];
  return {
    jobs: new Jobs(mockServices.logger.mock()),
    begun,
    work: (label: string) => () => {
      begun.push(label);
      return new Promise<void>(end => ends.push(end));
    },
    async endOldest() {
      ends.shift()!();
      await settled();
    },
  };
}

it('runs a job once more if it is woken while it runs, however often', async () => {
  const { jobs, begun, work, endOldest } = stage();
  ['first', 'second', 'third'].forEach(each => jobs.wake('job', work(each)));
  expect(begun).toEqual(['first']);
  await endOldest();
  await endOldest();
  expect(begun).toEqual(['first', 'third']);
});

it('lets a stuck lane hold up no other, and drops its backlog at shutdown', async () => {
  const { jobs, begun, work, endOldest } = stage();
  for (const name of ['a1', 'a2', 'a3', 'a3', 'a4', 'b1']) {
    jobs.enqueue(name[0], name, work(name));
  }
  await settled();
  expect(begun).toEqual(['a1', 'a2', 'b1']);
  await endOldest();

  const stopping = jobs.stop();
  await endOldest();
  await endOldest();
  await endOldest();
  await stopping;
  expect(begun).toEqual(['a1', 'a2', 'b1', 'a3']);
});
