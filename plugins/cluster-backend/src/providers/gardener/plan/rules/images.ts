import { error } from '../../../shared/findings';
import { suggest } from '../../../shared/suggest';
import { imageMisfit } from '../../profile/machines';
import type { ImageVersion } from '../../profile/schema';
import { type Offered, offered } from '../../profile/versions';
import { type Worker, workerPath, workersOf } from '../../shoot';
import { checkChoice, type Findings, type ProfileContext } from './context';
import { adviseVersion, checkVersion } from './versions';

export function* checkImages(context: ProfileContext): Findings {
  for (const [index, worker] of workersOf(context.spec).entries()) {
    yield* checkImage(context, worker, `${workerPath(index)}.machine.image`);
  }
}

function* checkImage(
  { spec, profile, now }: ProfileContext,
  worker: Worker,
  path: string,
): Findings {
  const misfitOf = (version: ImageVersion): string | undefined =>
    imageMisfit(profile, version, worker, spec.kubernetes?.version);
  const fitting = (versions: ImageVersion[]): Offered<ImageVersion>[] =>
    offered(versions, now).filter(version => !misfitOf(version));
  const fittingImages = (): string[] =>
    profile.machineImages
      .filter(each => fitting(each.versions).length > 0)
      .map(each => each.name);

  const { name, version } = worker.machine?.image ?? {};
  const image = profile.machineImages.find(each => each.name === name);
  if (!image) {
    yield* checkChoice(
      { path: `${path}.name`, noun: 'image', code: 'image-unknown' },
      name,
      fittingImages(),
    );
    return;
  }

  const valid = fitting(image.versions);
  const entry = image.versions.find(each => each.version === version);
  const misfit = entry && misfitOf(entry);
  if (valid.length === 0) {
    const cause = misfit
      ? `${name} ${version} ${misfit}, and no other version`
      : `No version of ${name}`;
    yield error(
      'image-unfit',
      `${path}.name`,
      `${cause} is on offer for this pool. ${suggest(name, fittingImages())}`,
    );
  } else if (entry && misfit) {
    yield error(
      'image-unfit',
      `${path}.version`,
      `${name} ${version} ${misfit}. ${adviseVersion(entry.version, valid)}`,
    );
  } else {
    yield* checkVersion({
      path: `${path}.version`,
      product: image.name,
      version,
      known: image.versions,
      valid,
      now,
    });
  }
}
