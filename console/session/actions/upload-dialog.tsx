import { useState } from 'react';
import { api } from '../../api/client.ts';
import { useUpload } from '../../api/upload.ts';
import { ActorField } from '../../ui/actor-field.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { EMPTY_DRAFT } from '../../upload/draft.ts';
import { FilePicker, UploadProgress } from '../../upload/file-picker.tsx';
import { useNewestSources, useSession } from '../context.ts';
import { useCommand } from './command.ts';

export function UploadDialog({ onClose }: { onClose: () => void }) {
  const { files, missing_sources } = useSession();
  const sources = useNewestSources();
  const [draft, setDraft] = useState(EMPTY_DRAFT);
  const [add, setAdd] = useState(false);
  const upload = useUpload();
  const work = useCommand(async (to) => {
    const options = await upload.begin(draft.files.map(({ content }) => content));
    return api.upload({ ...to, ...draft.options, files: draft.files, add, run: true }, options);
  }, onClose);
  const missing = missing_sources.length > 0 ? ` Still missing: ${missing_sources.join(', ')}.` : '';
  return (
    <FormDialog
      title="Upload files"
      lead={`A new file replaces the old one of its source. A corrected feedback workbook can be sent as it is.${missing}`}
      verb="Upload and run"
      closed={draft.files.length === 0 ? 'Choose the files first.' : undefined}
      work={work}
      onSubmit={work.mutate}
      onClose={onClose}
    >
      <FilePicker draft={draft} onChange={setDraft} sources={sources} replaceable={add ? [] : files} />
      <Checkbox checked={add} onChange={setAdd}>
        Keep the old files, and add these beside them
      </Checkbox>
      <ActorField />
      {work.isPending && <UploadProgress sent={upload.sent} />}
    </FormDialog>
  );
}
