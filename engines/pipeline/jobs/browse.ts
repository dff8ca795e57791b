// The views of a package that read much of it, or read it in many places.
import type { ArtifactStore, Manifest } from '../package/index.ts';
import type { Dependencies } from './dependencies.ts';

type View<Asked, Result> = (artifactStore: ArtifactStore, manifest: Manifest, asked: Asked) => Promise<Result>;

const browse = () => import('../../output/browse/index.ts');

export function browseJobs({ storage }: Dependencies) {
  const job =
    <Asked, Result>(load: () => Promise<View<Asked, Result>>) =>
    async ({ session, manifest, asked }: { session: string; manifest: Manifest; asked: Asked }) =>
      (await load())((await storage()).artifactsOf(session), manifest, asked);
  return {
    findingsPage: job(async () => (await browse()).findingsPage),
    recordsPage: job(async () => (await browse()).recordsPage),
    neighbourhood: job(async () => (await browse()).neighbourhood),
    neighboursPage: job(async () => (await browse()).neighboursPage),
    documentView: job(async () => (await browse()).documentView),
  };
}
