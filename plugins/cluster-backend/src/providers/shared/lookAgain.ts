import { random } from 'lodash';
import { setTimeout } from 'node:timers/promises';
import { isRefusal } from '../../connectors/kubernetes';

const maxAttempts = 10;
const pauseMs = 50;

/** Repeats a look and its write, if another write came between the two. */
export async function lookAgainOnConflict<Result>(
  lookAndWrite: () => Promise<Result>,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await lookAndWrite();
    } catch (failure) {
      if (!isRefusal(failure, 409) || attempt === maxAttempts) throw failure;
      // Controllers write an object's status in bursts.
      await setTimeout(random(attempt * pauseMs));
    }
  }
}
