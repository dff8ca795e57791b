import { CodedError } from '../../../domain/errors.ts';

export class DamagedArtifact extends CodedError {
  constructor(
    artifact: string,
    /** The hash of an artifact that is not there at all. It passes between processes and threads with the code. */
    readonly missing?: string,
  ) {
    super('package.damaged', `${artifact} is missing or damaged`);
  }
}
