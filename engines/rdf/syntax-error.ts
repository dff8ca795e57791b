/** RDF that cannot be read. The message gives the cause, without the line. */
export class RdfSyntaxError extends Error {
  override name = 'RdfSyntaxError';

  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}
