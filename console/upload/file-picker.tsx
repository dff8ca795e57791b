import { FileText, UploadCloud, X } from 'lucide-react';
import { type DropItem, DropZone, FileTrigger } from 'react-aria-components';
import { isClutter } from '../../domain/files/clutter.ts';
import type { Delivery } from '../../domain/files/files.ts';
import type { Sent } from '../api/upload.ts';
import { Button } from '../ui/button.tsx';
import { Select } from '../ui/fields.tsx';
import { size } from '../ui/format.ts';
import { Meter } from '../ui/states.tsx';
import { type ChosenFile, type Draft, type Forecast, forecast, withFiles } from './draft.ts';
import { ReadOptionFields } from './read-options.tsx';

export const FILE_KINDS = 'CSV, Excel, JSON, PDF, Word, text, e-mail, ZIP';

interface PickerProps {
  draft: Draft;
  onChange: (draft: Draft) => void;
  contract: Delivery['contract'];
  /** The sources that a chosen file will feed, where more is known than its name. */
  sourcesOf?: (name: string) => string[];
}

/** A folder gives the files in it, without those that an operating system hides there. */
async function filesOf(items: Iterable<DropItem> | AsyncIterable<DropItem>): Promise<File[]> {
  let files: File[] = [];
  for await (const item of items) {
    if (item.kind === 'text' || item.name.startsWith('.') || isClutter(item.name)) continue;
    files = files.concat(item.kind === 'file' ? await item.getFile() : await filesOf(item.getEntries()));
  }
  return files;
}

export function FileDrop({ kinds, onFiles }: { kinds: string; onFiles: (files: File[]) => void }) {
  return (
    <DropZone className="dropzone" aria-label="Drop files" onDrop={async ({ items }) => onFiles(await filesOf(items))}>
      <UploadCloud />
      <span>
        <strong>Drop files or a folder here</strong>
        <br />
        <span className="faint small">{kinds}</span>
      </span>
      <FileTrigger allowsMultiple onSelect={(list) => onFiles([...(list ?? [])])}>
        <Button>Choose files</Button>
      </FileTrigger>
    </DropZone>
  );
}

export function FilePicker({ draft, onChange, contract, sourcesOf }: PickerProps) {
  const { fates } = forecast(draft, contract);
  const swap = (old: ChosenFile, ...next: ChosenFile[]) =>
    onChange({ ...draft, files: draft.files.flatMap((file) => (file === old ? next : [file])) });
  return (
    <>
      <FileDrop kinds={FILE_KINDS} onFiles={(files) => onChange(withFiles(draft, files))} />
      {draft.files.length > 0 && (
        <ul className="panel lines" aria-label="Chosen files">
          {draft.files.map((file, index) => (
            <li key={`${index} ${file.name}`} className="chosen">
              <FileText className="faint" />
              <div className="wrap">
                <strong>{file.name}</strong> <span className="faint small nowrap">{size(file.content.size)}</span>
                <Fate fate={fates[index]!} known={sourcesOf?.(file.name)} />
              </div>
              <Select
                bare
                label={`Source of ${file.name}`}
                options={[['', 'Match by name'], ...contract.sources.map(({ name }) => [name, name] as const)]}
                value={file.source ?? ''}
                onChange={(source) => swap(file, { ...file, source: source || undefined })}
              />
              <Button look="quiet" icon={X} label={`Remove ${file.name}`} onPress={() => swap(file)} />
            </li>
          ))}
        </ul>
      )}
      <ReadOptionFields options={draft.options} onChange={(options) => onChange({ ...draft, options })} />
    </>
  );
}

function Fate({ fate, known = [] }: { fate: Forecast['fates'][number]; known?: string[] }) {
  const { ignored, unopened, tie } = fate;
  const sources = known.length > 0 ? known : fate.sources;
  if (sources.length > 0) {
    return (
      <p className="small soft">
        Goes to <strong>{sources.join(', ')}</strong>
      </p>
    );
  }
  if (ignored) return <p className="small soft">The contract does not need it</p>;
  if (unopened) return <p className="small soft">What it holds is matched on arrival</p>;
  return (
    <p className="small toned" data-tone="bad">
      {tie.length > 0 ? `Its name fits ${tie.join(' and ')}.` : 'Its name fits no source.'} Choose one.
    </p>
  );
}

export function UploadProgress({ sent }: { sent?: Sent }) {
  const going = sent && sent.loaded < sent.total;
  return (
    <div className="stack tight">
      <Meter label="Upload" done={sent?.loaded} total={going ? sent.total : undefined} />
      <span className="small faint">
        {going ? `${size(sent.loaded)} of ${size(sent.total)} sent` : 'Storing the files…'}
      </span>
    </div>
  );
}
