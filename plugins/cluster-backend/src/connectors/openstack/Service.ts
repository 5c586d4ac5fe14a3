import { NotAllowedError } from '@backstage/errors';
import { z } from 'zod';
import { TargetUnavailableError } from '../TargetUnavailableError';
import { causeOf, OpenStackApiError, unlessRefused } from './errors';
import { endpointOf, type Token } from './keystone';
import { parseReply, type Reply, type Request, send } from './send';
import type { Session } from './Session';

export interface ServiceOptions {
  session: Session;
  readOnly: boolean;
  timeoutMs: number;
}

interface Kind {
  name: string;
  /** In the catalog. */
  type: string;
  /** Added to the catalog's address, unless that ends in it. */
  version?: string;
}

export type Query = Record<string, string | string[]>;

interface Call extends Pick<Request, 'method' | 'body'> {
  path: string[];
  query?: URLSearchParams;
  /** What the body holds that no error may quote. */
  secrets?: string[];
}

const mostPages = 1000;

const linksSchema = z.array(z.object({ rel: z.string(), href: z.string() }));

/** One service of the catalog. Paths are given as segments, so that an id stays one segment. */
export class Service {
  readonly #kind: Kind;
  readonly #options: ServiceOptions;

  constructor(kind: Kind, options: ServiceOptions) {
    this.#kind = kind;
    this.#options = options;
  }

  async projectId(): Promise<string> {
    return (await this.#options.session.token()).project.id;
  }

  /** The value under `key` of the reply. */
  async call<Value>(
    call: Call,
    key: string,
    schema: z.ZodType<Value>,
  ): Promise<Value> {
    const reply = await this.#send(call);
    return parseReply(reply, z.object({ [key]: schema }))[key];
  }

  async list<Item>(
    path: string[],
    key: string,
    schema: z.ZodType<Item>,
    filter: Query = {},
  ): Promise<Item[]> {
    const query = new URLSearchParams(
      Object.entries(filter).flatMap(([name, values]) =>
        [values].flat().map((value): [string, string] => [name, value]),
      ),
    );
    const pageSchema = z.looseObject({}).transform((page, context) => {
      const items = z.array(schema).safeParse(page[key]);
      if (items.success) return { items: items.data, next: nextOf(page, key) };
      context.addIssue('Not a list');
      return z.NEVER;
    });

    let pages: Item[][] = [];
    for (let calls = 1; ; calls++) {
      const asked = this.#send({ method: 'GET', path, query });
      const reply = await (query.has('marker') && calls < mostPages
        ? unlessRefused(asked, 400, 404)
        : asked);
      if (!reply) {
        // The item that marks the place has been deleted since.
        query.delete('marker');
        pages = [];
        continue;
      }
      const { items, next } = parseReply(reply, pageSchema);
      pages.push(items);
      if (!next || items.length === 0) return pages.flat();

      // Only the link's place in the list is used. Behind a proxy its host is often wrong, and the token goes to no other.
      const link = new URLSearchParams(next.split('?')[1]);
      const marker = link.get('marker');
      if (!marker || marker === query.get('marker') || calls >= mostPages) {
        throw new TargetUnavailableError(
          `${reply.from} gives a list of ${key} that cannot be followed to its end.`,
        );
      }
      query.set('marker', marker);
      const limit = link.get('limit');
      if (limit) query.set('limit', limit);
    }
  }

  /** What is gone already counts as removed. */
  async remove(path: [string, string]): Promise<void> {
    await unlessRefused(this.#send({ method: 'DELETE', path }), 404);
  }

  async #send(call: Call): Promise<Reply> {
    const { session, readOnly } = this.#options;
    if (readOnly && call.method !== 'GET') {
      throw new NotAllowedError('This target is read-only.');
    }
    let token = await session.token();
    let reply = await this.#sendWith(token, call);
    if (reply.code === 401) {
      // A call with a refused token has done nothing, so even a write can be repeated.
      token = await session.token(token);
      reply = await this.#sendWith(token, call);
    }
    if (reply.code === 401) {
      throw new TargetUnavailableError(
        `${reply.from} refused a token that Keystone had just issued.`,
      );
    }
    if (reply.code >= 400) {
      const secrets = [token.value, ...(call.secrets ?? [])];
      throw new OpenStackApiError(
        reply.code,
        `${this.#kind.name} answered ${reply.code}: ${causeOf(reply.code, reply.body, secrets)}.`,
      );
    }
    return reply;
  }

  #sendWith(token: Token, { method, path, query, body }: Call): Promise<Reply> {
    const { name, type, version } = this.#kind;
    const root = endpointOf(token, type).url;
    const base =
      !version || root.endsWith(`/${version}`) ? root : `${root}/${version}`;
    const url = new URL(`${base}/${path.map(encodeURIComponent).join('/')}`);
    url.search = query?.toString() ?? '';
    return send({
      service: name,
      method,
      url,
      body,
      token: token.value,
      tls: token.signIn,
      timeoutMs: this.#options.timeoutMs,
    });
  }
}

/** Glance has `next`, and the others a list of links. */
function nextOf(
  page: Record<string, unknown>,
  key: string,
): string | undefined {
  return typeof page.next === 'string'
    ? page.next
    : linksSchema
        .safeParse(page[`${key}_links`])
        .data?.find(({ rel }) => rel === 'next')?.href;
}
