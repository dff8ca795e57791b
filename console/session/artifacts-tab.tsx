import { api } from '../api/client.ts';
import { shortHash, size } from '../ui/format.ts';
import { Panel, Table } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { usePackage, useResult } from './context.ts';

const MEANINGS: [RegExp, string][] = [
  [/\/raw(\.[^/]*)?$/, 'The file as it was delivered'],
  [/sanitized\.txt$/, 'The text, without markup'],
  [/replies\.json$/, 'What the model answered'],
  [/parsed\.json$/, 'How the file was read'],
  [/graph\.ttl$/, 'The records as RDF'],
  [/reasoned\.ttl$/, 'The graph and what follows from it'],
  [/report\.ttl$/, 'The SHACL report'],
  [/validated\.txt$/, 'Evidence that entity validation had no error'],
  [/findings\.jsonl$/, 'Every finding'],
  [/err\.json$/, 'Why a step failed'],
  [/datapackage\.json$/, 'The export’s hashes, omissions and sign-offs'],
  [/event\.jsonld$/, 'The event that announces the export'],
  [/^export\/.*\.csv$/, 'An exported table, for programs'],
  [/\.bin$/, 'Waybill’s own compact form'],
];

export function ArtifactsTab() {
  const { address } = usePackage();
  return (
    <Panel>
      <Loaded query={useResult('listArtifacts', {})}>
        {({ artifacts }) => (
          <Table label="Artifacts" headings={['Artifact', 'What it is', '#Size', 'SHA-256']}>
            {artifacts.map(({ name, bytes, sha256 }) => (
              <tr key={name}>
                <td className="nowrap">
                  <a href={api.url('downloadArtifact', { ...address, name })} download>
                    <code>{name}</code>
                  </a>
                </td>
                <td className="soft nowrap">{MEANINGS.find(([pattern]) => pattern.test(name))?.[1]}</td>
                <td className="number">{size(bytes)}</td>
                <td>
                  <code className="faint" title={sha256}>
                    {shortHash(sha256)}
                  </code>
                </td>
              </tr>
            ))}
          </Table>
        )}
      </Loaded>
    </Panel>
  );
}
