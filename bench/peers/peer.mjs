// The JavaScript peers. It is copied beside their installation and run from there: `node peer.mjs NAME ARGS…`.
import { once } from 'node:events';
import { createReadStream, createWriteStream, readFileSync } from 'node:fs';

const NS = 'http://example.org/ns#';
const XSD = 'http://www.w3.org/2001/XMLSchema#';

async function loadInto(dataset, path, factory) {
  const { StreamParser } = await import('n3');
  const quads = createReadStream(path).pipe(new StreamParser({ factory }));
  await once(
    quads.on('data', (quad) => dataset.add(quad)),
    'end',
  );
  return dataset;
}

const peers = {
  async 'papaparse + N3'(tablesJson, out) {
    const [{ default: Papa }, { DataFactory, Writer }] = await Promise.all([import('papaparse'), import('n3')]);
    const { namedNode, literal } = DataFactory;
    const file = createWriteStream(out);
    let text = '';
    const sink = { write: (chunk) => (text += chunk), end: () => file.end(text) };
    const writer = new Writer(sink, out.endsWith('.nt') ? { format: 'N-Triples' } : { prefixes: { ex: NS, xsd: XSD } });
    const type = namedNode('http://www.w3.org/1999/02/22-rdf-syntax-ns#type');
    const record = (name, key) => namedNode(`http://example.org/${name}/${encodeURIComponent(key)}`);
    for (const table of JSON.parse(readFileSync(tablesJson))) {
      const columns = Object.entries(table.columns).map(([name, { property, datatype, references }]) => {
        return {
          name,
          references,
          property: namedNode(NS + property),
          datatype: datatype && namedNode(XSD + datatype),
        };
      });
      const chunk = ({ data }) => {
        for (const row of data) {
          const subject = record(table.class, row[table.key]);
          writer.addQuad(subject, type, namedNode(NS + table.class));
          for (const { name, references, property, datatype } of columns) {
            if (row[name])
              writer.addQuad(
                subject,
                property,
                references ? record(references, row[name]) : literal(row[name], datatype),
              );
          }
        }
        file.write(text);
        text = '';
      };
      await new Promise((complete) =>
        Papa.parse(createReadStream(table.path, 'utf8'), { header: true, skipEmptyLines: true, chunk, complete }),
      );
    }
    writer.end();
    await once(file, 'finish');
    return 0;
  },

  async 'shacl-engine'(data, shapes) {
    const [{ Validator }, { default: rdf }] = await Promise.all([import('shacl-engine'), import('rdf-ext')]);
    const validator = new Validator(await loadInto(rdf.dataset(), shapes, rdf), { factory: rdf });
    return (await validator.validate({ dataset: await loadInto(rdf.dataset(), data, rdf) })).results.length;
  },

  async purrdf(data, shapes) {
    const { ready, shaclValidateToSarif } = await import('@blackcatinformatics/purrdf');
    await ready();
    return JSON.parse(shaclValidateToSarif(readFileSync(shapes, 'utf8'), readFileSync(data, 'utf8'))).runs[0].results
      .length;
  },

  async exceljs(path) {
    const { default: Excel } = await import('exceljs');
    let rows = 0;
    for await (const sheet of new Excel.stream.xlsx.WorkbookReader(path, { styles: 'cache' })) {
      for await (const row of sheet) rows += Number(row.values.length > 0);
    }
    return rows;
  },
};

const [name, ...args] = process.argv.slice(2);
console.log(await peers[name](...args));
