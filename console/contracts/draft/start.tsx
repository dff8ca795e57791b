import { useMutation } from '@tanstack/react-query';
import { FileText, FolderOpen, Sparkles, X } from 'lucide-react';
import { useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import { normalized } from '../../../domain/normalize.ts';
import { api } from '../../api/client.ts';
import { useUpload } from '../../api/upload.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Panel } from '../../ui/layout.tsx';
import { EMPTY_DRAFT, type Draft as Samples, withFiles } from '../../upload/draft.ts';
import { FileDrop, UploadProgress } from '../../upload/file-picker.tsx';
import { ReadOptionFields } from '../../upload/read-options.tsx';
import type { ContractDraft } from './files.ts';
import { Mistakes } from './mistakes.tsx';
import { bytesOf, type Files, MAIN_FILE, textOf, writtenLike } from './text.ts';

/** A contract's folder often holds sample deliveries too, so only the files that the contract mentions are taken. */
async function contractIn(folder: File[]): Promise<Files> {
  const files = folder.map((content) => ({ name: content.webkitRelativePath.replace(/^[^/]*\//, ''), content }));
  const main = files.find(({ name }) => name === MAIN_FILE);
  if (!main) throw new Error(`That folder has no ${MAIN_FILE}. Choose the folder that holds it.`);
  const text = normalized(textOf(MAIN_FILE, await bytesOf(main.content)) ?? '');
  const named = files.filter((file) => file === main || text.includes(normalized(file.name)));
  return new Map(await Promise.all(named.map(async ({ name, content }) => [name, await bytesOf(content)] as const)));
}

export function Start({ onStart }: { onStart: (draft: ContractDraft, samples?: Samples) => void }) {
  const [samples, setSamples] = useState(EMPTY_DRAFT);
  const [name, setName] = useState('');
  const upload = useUpload();
  const proposal = useMutation({
    async mutationFn() {
      const sending = await upload.begin(samples.files.map(({ content }) => content));
      return api.proposeContract(
        { ...samples.options, name: name.trim().replace(/\s+/g, '-') || undefined, files: samples.files },
        sending,
      );
    },
    // The settings for reading have gone into the contract.
    onSuccess: ({ text }) =>
      onStart(
        { edits: new Map([[MAIN_FILE, writtenLike(undefined, text)]]), isNew: true },
        { ...samples, options: {} },
      ),
  });
  const folder = useMutation({ mutationFn: contractIn, onSuccess: (edits) => onStart({ edits }) });
  return (
    <div className="with-aside">
      <Panel title="From sample files">
        <div className="panel-body stack">
          <TextField
            label="Name"
            placeholder="monthly-orders"
            hint="Letters, digits and hyphens. Suppliers deliver to this name."
            value={name}
            onChange={setName}
          />
          <FileDrop
            kinds="Tables such as CSV or Excel, a Data Package or a Table Schema"
            onFiles={(added) => setSamples(withFiles(samples, added))}
          />
          {samples.files.length > 0 && (
            <ul className="panel lines" aria-label="Chosen files">
              {samples.files.map((file) => (
                <li key={file.name} className="row">
                  <FileText className="faint" /> <strong className="wrap">{file.name}</strong>
                  <span className="push" />
                  <Button
                    look="quiet"
                    icon={X}
                    label={`Remove ${file.name}`}
                    onPress={() => setSamples({ ...samples, files: samples.files.filter((each) => each !== file) })}
                  />
                </li>
              ))}
            </ul>
          )}
          <ReadOptionFields options={samples.options} onChange={(options) => setSamples({ ...samples, options })} />
          {proposal.isPending && <UploadProgress sent={upload.sent} />}
          {proposal.error && <Mistakes error={proposal.error} />}
        </div>
        <div className="panel-foot row">
          <span className="push" />
          <Button
            look="primary"
            icon={Sparkles}
            closed={samples.files.length === 0 ? 'Choose the files first.' : undefined}
            pending={proposal.isPending}
            onPress={() => proposal.mutate()}
          >
            Propose a contract
          </Button>
        </div>
      </Panel>
      <Panel title="From a folder">
        <div className="panel-body stack">
          <p className="soft">If the contract is written already, choose the folder that holds its {MAIN_FILE}.</p>
          <FileTrigger acceptDirectory onSelect={(list) => folder.mutate([...(list ?? [])])}>
            <Button icon={FolderOpen}>Choose the contract’s folder</Button>
          </FileTrigger>
          {folder.error && <Mistakes error={folder.error} />}
        </div>
      </Panel>
    </div>
  );
}
