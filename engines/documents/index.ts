export { type Asking, askModel } from './ask.ts';
export type { FailureCause, Model, ModelAnswer, ModelFailure, ModelRequest, Usage } from './model.ts';
export type { DocumentText, ParsedDocument, ParsedRecord, ParsedValue, Replies } from './parsed.ts';
export { extractionSettings } from './prompt.ts';
