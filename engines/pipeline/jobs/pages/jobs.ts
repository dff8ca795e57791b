import { type Artifact, readBlob } from '../../package/index.ts';
import type { Dependencies } from '../dependencies.ts';
import { scratchFile } from '../scratch-file.ts';

interface PageJob {
  session: string;
  /** The document as it was delivered, and its `pages.jsonl`. */
  file: Artifact;
  sheets: Artifact;
  index: number;
  /** Where the page starts in the document's text. */
  start: number;
}

const engine = () => import('../../../read/documents/index.ts');

export function pageJobs(dependencies: Dependencies) {
  const bytesOf = async (session: string, artifact: Artifact) =>
    readBlob((await dependencies.storage()).artifactsOf(session), artifact, artifact.name);
  const sheetOf = async ({ session, sheets, index }: PageJob) =>
    (await engine()).sheetIn(await bytesOf(session, sheets), index);
  return {
    pageWords: async (job: PageJob) => (await engine()).boxedWords(await sheetOf(job), job.start),

    /** Gives the path of a scratch file, which the caller removes. */
    async pagePicture(job: PageJob): Promise<string> {
      const file = await bytesOf(job.session, job.file);
      const picture = await (await engine()).pagePicture(file, job.index, await sheetOf(job));
      return scratchFile(await dependencies.storage(), [picture]);
    },
  };
}
