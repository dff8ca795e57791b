import type { Command } from 'commander';

const collect = (file: string, files: string[] = []) => [...files, file];

export function register(program: Command): void {
  program
    .command('shacl')
    .description('validate RDF against SHACL shapes, and print the W3C report')
    .argument('<data...>', 'Turtle, N-Triples, TriG, N-Quads or JSON-LD files, taken as one graph')
    .requiredOption('--shapes <file>', 'a file of shapes; may be repeated', collect)
    .option('--ontology <file>', 'RDFS and OWL axioms to reason with first; may be repeated', collect)
    .action(async (data, flags) => (await import('../shacl/run.ts')).shacl(data, flags));
}
