// Prints the seconds that a new process needs for one document's text, with the loading of its reader.
// node --import tsx bench/documents/read-once.ts MODULE FILE
import { pathToFileURL } from 'node:url';

const [module, file] = process.argv.slice(2) as [string, string];
const { sanitizeDocument } = await import(pathToFileURL(module).href);
const start = performance.now();
await sanitizeDocument(file, { file, source: { name: 'paper' } }, ({ message }: { message: string }) => {
  throw new Error(message);
});
console.log((performance.now() - start) / 1000);
