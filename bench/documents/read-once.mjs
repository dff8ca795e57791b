// Prints the seconds that a new process needs for one document's text, with the loading of its reader.
// node bench/documents/read-once.mjs MODULE FILE
import { pathToFileURL } from 'node:url';

const [module, file] = process.argv.slice(2);
const { sanitizeDocument } = await import(pathToFileURL(module).href);
const start = performance.now();
await sanitizeDocument(file, { file, source: { name: 'paper' } }, ({ message }) => {
  throw new Error(message);
});
console.log((performance.now() - start) / 1000);
