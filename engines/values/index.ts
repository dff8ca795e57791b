export { DATATYPES, type FieldType } from './field-type.ts';
