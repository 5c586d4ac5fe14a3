import { z } from 'zod';
import { Refusal } from '../http';
import { flavors, images, zones } from '../seed';

export type Flavor = (typeof flavors)[number];

export const tagsSchema = z
  .array(
    z
      .string()
      .min(1)
      .max(60)
      .regex(/^[^,/]*$/),
  )
  .max(50);

const name = z
  .string()
  .max(255)
  .regex(/^\S(.*\S)?$/);

const serverSchema = z.strictObject({
  name,
  flavorRef: z.string().min(1),
  imageRef: z.union([z.guid(), z.literal('')]).optional(),
  networks: z
    .array(z.strictObject({ uuid: z.guid(), port: z.guid() }).partial())
    .optional(),
  security_groups: z.array(z.strictObject({ name })).optional(),
  availability_zone: name.optional(),
  key_name: name.optional(),
  user_data: z.base64().max(65_535).optional(),
  config_drive: z.boolean().optional(),
  description: z.string().max(255).nullish(),
  tags: tagsSchema.optional(),
  metadata: z
    .record(z.string().regex(/^[\w:. -]{1,255}$/), z.string().max(255))
    .optional(),
  block_device_mapping_v2: z
    .array(
      z.strictObject({
        uuid: z.guid(),
        source_type: z.literal('image'),
        destination_type: z.literal('volume'),
        volume_size: z.coerce.number().int().min(1),
        boot_index: z.coerce.number().pipe(z.literal(0)),
        delete_on_termination: z.boolean().optional(),
      }),
    )
    .length(1)
    .optional(),
});

export type BootRequest = z.infer<typeof serverSchema> & { flavor: Flavor };

const addedIn = { description: 19, tags: 52 };

function refuse(message: string): never {
  throw new Refusal(400, message);
}

function checkImage(request: BootRequest): void {
  const { flavor } = request;
  const [volume] = request.block_device_mapping_v2 ?? [];
  const id = volume?.uuid ?? request.imageRef;
  if (!id) refuse('Missing imageRef attribute');
  const image = images.find(candidate => candidate.id === id);
  if (!image) refuse(`Image ${id} could not be found.`);
  if (image.status !== 'active') refuse(`Image ${id} is not active.`);
  if (flavor.ram < image.min_ram)
    refuse("Flavor's memory is too small for requested image.");
  if (!volume && !flavor.disk)
    throw new Refusal(
      403,
      'Only volume-backed servers are allowed for flavors with zero disk.',
    );
  const [size, least] = [
    volume?.volume_size ?? flavor.disk,
    image.min_disk,
  ].map(gib => gib * 2 ** 30);
  if (size >= least) return;
  refuse(
    volume
      ? `Volume is smaller than the minimum size specified in image metadata. Volume size is ${size} bytes, minimum size is ${least} bytes.`
      : `Flavor's disk is smaller than the minimum size specified in image metadata. Flavor disk is ${size} bytes, minimum size is ${least} bytes.`,
  );
}

/** Checks the body of `POST /servers` against the microversion, the flavors and the images. */
export function readBootRequest(body: unknown, minor: number): BootRequest {
  const { server } = z.object({ server: serverSchema }).parse(body);
  for (const [field, since] of Object.entries(addedIn))
    if (field in server && minor < since)
      refuse(
        `Invalid input for field/attribute server. Additional properties are not allowed ('${field}' was unexpected)`,
      );
  if (!server.networks && minor >= 37)
    refuse(
      "Invalid input for field/attribute server. 'networks' is a required property",
    );
  if (!server.networks?.length)
    throw new Refusal(
      409,
      'Multiple possible networks found, use a Network ID to be more specific.',
    );
  if (!zones.includes(server.availability_zone ?? zones[0]))
    refuse('The requested availability zone is not available');
  const flavor =
    flavors.find(({ id }) => id === server.flavorRef) ??
    refuse(`Flavor ${server.flavorRef} could not be found.`);
  const request = { ...server, flavor };
  checkImage(request);
  return request;
}
