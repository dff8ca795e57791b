export { type Member, membersOf, ZipError } from './read.ts';
export { type Part, writeZip } from './write.ts';
