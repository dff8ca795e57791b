/** A setting or an argument that the user must correct. The command line ends with exit code 2 on it. */
export class UsageError extends Error {
  override name = 'UsageError';
}
