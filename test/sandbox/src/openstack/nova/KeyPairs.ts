import { Router } from 'express';
import { z } from 'zod';
import { handle, Refusal, type Caller } from '../http';
import { Table } from '../../Table';
import { minorOf } from './microversion';

interface KeyPair {
  id: string;
  user_id: string;
  name: string;
  public_key: string;
}

const importSchema = z.object({
  keypair: z.strictObject({
    name: z.string().regex(/^[\w -]{1,255}$/),
    public_key: z.string(),
    type: z.literal('ssh').optional(),
  }),
});

function idOf(name: string, { userId }: Caller): string {
  return `${userId} ${name}`;
}

/** A key pair belongs to a user, not to the project. */
export class KeyPairs {
  private readonly table: Table<KeyPair>;

  constructor(dataDir?: string) {
    this.table = new Table(dataDir, 'key-pair');
  }

  has(name: string, caller: Caller): boolean {
    return this.table.get(idOf(name, caller)) !== undefined;
  }

  names(): string[] {
    return this.table.all().map(({ name }) => name);
  }

  router(): Router {
    return Router()
      .get(
        '/',
        handle((_, response, { userId }) => {
          const keypairs = this.table
            .all()
            .filter(keypair => keypair.user_id === userId)
            .map(({ id, ...keypair }) => ({ keypair }));
          response.json({ keypairs });
        }),
      )
      .post(
        '/',
        handle((request, response, caller) => {
          const { keypair } = importSchema.parse(request.body);
          if (!/^(ssh|ecdsa)-\S+ AAAA\S+/.test(keypair.public_key))
            throw new Refusal(
              400,
              'Keypair data is invalid: failed to generate fingerprint',
            );
          if (this.has(keypair.name, caller))
            throw new Refusal(
              409,
              `Key pair '${keypair.name}' already exists.`,
            );
          const id = idOf(keypair.name, caller);
          this.table.put({ ...keypair, id, user_id: caller.userId });
          response.status(minorOf(request) >= 2 ? 201 : 200).json({ keypair });
        }),
      )
      .get(
        '/:name',
        handle(({ params }, response, caller) => {
          const { id, ...keypair } = this.get(params.name, caller);
          response.json({ keypair });
        }),
      )
      .delete(
        '/:name',
        handle((request, response, caller) => {
          this.table.remove(this.get(request.params.name, caller).id);
          response.status(minorOf(request) >= 2 ? 204 : 202).end();
        }),
      );
  }

  private get(name: string, caller: Caller): KeyPair {
    const keyPair = this.table.get(idOf(name, caller));
    if (keyPair) return keyPair;
    throw new Refusal(
      404,
      `Keypair ${name} not found for user ${caller.userId}`,
    );
  }
}
