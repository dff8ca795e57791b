export { type Asking, askModel } from './ask.ts';
export { checkCorrection } from './corrections.ts';
export type { FailureCause, Model, ModelAnswer, ModelFailure, ModelRequest, Usage } from './model.ts';
export type { DocumentText, ParsedDocument, ParsedRecord, ParsedValue, Replies } from './parsed.ts';
export { extractionSettings } from './prompt.ts';
export { attachmentsOf } from './readers/mail.ts';
export { readReplies } from './replies.ts';
export { sanitizeDocument } from './sanitize.ts';
export { documentTable } from './table.ts';
