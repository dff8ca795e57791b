/** Excel's way to state the delimiter. It does not show the line as a row. */
export const SEP_LINE = /^"?sep=(.)"?[,;\t ]*\r?\n/i;

/** The source of a regular expression that matches the delimiter. */
export const delimiterPattern = (delimiter: string) => delimiter.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
