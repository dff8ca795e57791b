export { isZip, type Member, withZip, ZipError } from './read.ts';
