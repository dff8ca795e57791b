import { useMutation } from '@tanstack/react-query';
import { getRouteApi } from '@tanstack/react-router';
import { FlaskConical, FolderOpen, Upload } from 'lucide-react';
import { useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import { formatProblem } from '../../domain/words.ts';
import { ApiError } from '../../protocol/index.ts';
import { api } from '../api/client.ts';
import { useUpload } from '../api/upload.ts';
import { useActor } from '../api/user.ts';
import { ActorField } from '../ui/actor-field.tsx';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Checkbox } from '../ui/fields.tsx';
import { Page, Panel } from '../ui/layout.tsx';
import { Notice } from '../ui/states.tsx';
import { toast } from '../ui/toast.tsx';
import type { ChosenFile } from '../upload/draft.ts';
import { BacktestResult } from './backtest-result.tsx';

const route = getRouteApi('/draft');

const MAIN_FILE = 'contract.yaml';

/** A contract's folder often holds sample deliveries too, so only the files that the contract mentions are sent. */
async function contractIn(folder: File[]): Promise<ChosenFile[]> {
  const files = folder.map((content) => ({ name: content.webkitRelativePath.replace(/^[^/]*\//, ''), content }));
  const text = await files.find(({ name }) => name === MAIN_FILE)?.content.text();
  if (text === undefined) throw new Error(`That folder has no ${MAIN_FILE}. Choose the folder that holds it.`);
  return files.filter(({ name }) => name === MAIN_FILE || text.normalize().includes(name.normalize()));
}

export function DraftPage() {
  const { backtest } = route.useSearch();
  const navigate = route.useNavigate();
  const [askModel, setAskModel] = useState(false);
  const [pushing, setPushing] = useState(false);
  const actor = useActor();
  const upload = useUpload();
  const folder = useMutation({ mutationFn: contractIn });
  const files = folder.data ?? [];
  const begin = () => upload.begin(files.map(({ content }) => content));
  const test = useMutation({
    mutationFn: async () => api.startBacktest({ files, ask_model: askModel }, await begin()),
    onSuccess: ({ id }) => navigate({ search: { backtest: id } }),
  });
  const push = useMutation({
    mutationFn: async () => api.pushContract({ files, actor }, await begin()),
    onError: () => setPushing(false),
    onSuccess({ contract: { name, number }, changed, warnings }) {
      const outcome = changed ? `Pushed version ${number} of ${name}.` : `Version ${number} of ${name} is the same.`;
      toast([outcome, ...warnings.map(({ message }) => message)].join(' '));
      return navigate({ to: '/contracts/$name', params: { name } });
    },
  });
  const choose = (list: FileList | null) => {
    test.reset();
    push.reset();
    folder.mutate([...(list ?? [])]);
    void navigate({ search: {} });
  };
  const closed = files.length === 0 ? 'Choose a folder first.' : undefined;
  const error = folder.error ?? test.error ?? push.error;
  return (
    <Page
      title="Draft contract"
      meta="See what a new version would do to past deliveries, before anyone depends on it."
    >
      <Panel>
        <div className="panel-body stack">
          <div className="row">
            <FileTrigger acceptDirectory onSelect={choose}>
              <Button icon={FolderOpen}>Choose the contract’s folder</Button>
            </FileTrigger>
            {files.map(({ name }) => (
              <code key={name} className="tag">
                {name}
              </code>
            ))}
            {closed && <span className="faint">The one that holds {MAIN_FILE}</span>}
          </div>
          {error && <Mistakes error={error} />}
        </div>
        <div className="panel-foot row">
          <Checkbox checked={askModel} onChange={setAskModel}>
            Let the back-test call the model where no stored reply fits
          </Checkbox>
          <span className="push" />
          <Button icon={Upload} closed={closed} onPress={() => setPushing(true)}>
            Push
          </Button>
          <Button
            look="primary"
            icon={FlaskConical}
            closed={closed}
            pending={test.isPending}
            onPress={() => test.mutate()}
          >
            Back-test
          </Button>
        </div>
      </Panel>
      {backtest && <BacktestResult id={backtest} />}
      {pushing && (
        <FormDialog
          title="Push this contract"
          lead="New deliveries and every later run will use it. No session changes until it is run again."
          verb="Push"
          work={push}
          onSubmit={push.mutate}
          onClose={() => setPushing(false)}
        >
          <p className="soft">{files.map(({ name }) => name).join(', ')}</p>
          <ActorField />
        </FormDialog>
      )}
    </Page>
  );
}

function Mistakes({ error }: { error: Error }) {
  const problems = (error instanceof ApiError && error.problem.problems) || [];
  return (
    <Notice tone="bad" alert title={problems.length > 0 ? 'The contract has mistakes.' : undefined}>
      {problems.map((problem) => `\n${formatProblem(problem)}`).join('') || error.message}
    </Notice>
  );
}
