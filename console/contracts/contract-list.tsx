import { Link } from '@tanstack/react-router';
import { FilePlus2, ScrollText } from 'lucide-react';
import { useRead } from '../api/client.ts';
import { useMay } from '../api/user.ts';
import { sentence, shortHash } from '../ui/format.ts';
import { Page, Panel, Table } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Ago } from '../ui/time.tsx';

function DraftLink() {
  return (
    useMay('pushContract') && (
      <Link to="/draft" className="button">
        <FilePlus2 /> New contract
      </Link>
    )
  );
}

export function NoContracts() {
  return (
    <Panel>
      <Empty icon={ScrollText} title="No contracts yet" actions={<DraftLink />}>
        A contract says which files a delivery has and what they must hold. A steward makes the first one from sample
        files.
      </Empty>
    </Panel>
  );
}

export function ContractList() {
  return (
    <Page title="Contracts" meta="What each kind of delivery must hold." actions={<DraftLink />}>
      <Loaded query={useRead('listContracts', {})}>
        {({ contracts }) =>
          contracts.length === 0 ? (
            <NoContracts />
          ) : (
            <Panel>
              <Table label="Contracts" headings={['Contract', 'Sources', 'Sign-off', 'Version', '#Pushed']}>
                {contracts.map(({ name, title, sources, signoff, period, number, version, pushed_at, actor }) => (
                  <tr key={name}>
                    <td className="name">
                      <Link
                        to={period ? '/contracts/$name/board' : '/contracts/$name'}
                        params={{ name }}
                        className="row-link"
                      >
                        <strong>{name}</strong>
                      </Link>
                      <p className="small faint">{title}</p>
                    </td>
                    <td className="soft name">{sources.map((source) => source.name).join(', ')}</td>
                    <td className="nowrap">{sentence(signoff)}</td>
                    <td className="nowrap">
                      {number} · <code className="faint">{shortHash(version)}</code>
                    </td>
                    <td className="number faint">
                      <Ago at={pushed_at} /> by {actor}
                    </td>
                  </tr>
                ))}
              </Table>
            </Panel>
          )
        }
      </Loaded>
    </Page>
  );
}
