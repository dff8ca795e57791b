import { posix } from 'node:path';
import { missingValues } from '../../../app/contracts/missing-values.ts';
import { weightOf } from '../../../app/contracts/push.ts';
import { readOptionsIn } from '../../../app/sessions/store-uploads.ts';
import { chunksOf } from '../../../engines/base/bytes/index.ts';
import { CONTRACT_FILE } from '../../../engines/contract/load/index.ts';
import { DRAFT_FOLDER } from '../../../protocol/routes/authoring.ts';
import { contractFileList, openContractFile } from '../../../storage/contract-files.ts';
import { isStaff } from '../caller.ts';
import type { Handlers } from '../context.ts';
import { discard, type Upload } from '../multipart.ts';
import { found, HttpProblem, invalid } from '../problem.ts';
import { contractNamed, push, uploadedContract } from './contracts.ts';

const isOfDraft = ({ name }: Upload) => name.startsWith(DRAFT_FOLDER);

export const authoringHandlers = {
  async listContractFiles(call) {
    const contract = await contractNamed(call, call.input.contract, call.input.version);
    return { contract, files: await contractFileList(call.api.store, contract) };
  },

  async downloadContractFile(call) {
    const { contract, version, name } = call.input;
    const entry = await contractNamed(call, contract, version);
    const file = found(
      (await contractFileList(call.api.store, entry)).find((each) => each.name === name),
      `file ${name} in this version of ${contract}`,
    );
    return {
      name: posix.basename(name),
      bytes: file.bytes,
      content: chunksOf(await openContractFile(call.api.store, entry, file)),
    };
  },

  async proposeContract(call) {
    const { api, input, uploads: files } = call;
    return api.pool.run(
      'proposeContract',
      { files, name: input.name, options: readOptionsIn(input) },
      weightOf(call.uploads),
    );
  },

  async checkDraft(call) {
    const { contract, version } = call.input;
    if (contract === undefined && version !== undefined) throw invalid('version: needs contract.');
    const base = contract === undefined ? undefined : await contractNamed(call, contract, version);
    return call.api.pool.run('checkDraft', { files: call.uploads, base }, weightOf(call.uploads));
  },

  async tryDraft(call) {
    const { api, input, uploads, signal } = call;
    const contract = uploads.filter(isOfDraft).map((file) => ({ ...file, name: file.name.slice(DRAFT_FOLDER.length) }));
    const samples = uploads.filter((file) => !isOfDraft(file));
    if (!contract.some(({ name }) => name === CONTRACT_FILE) || samples.length === 0) {
      throw invalid(`Send a file named ${DRAFT_FOLDER}${CONTRACT_FILE}, and at least one sample.`);
    }
    return api.pool.run(
      'tryDraft',
      { contract, samples, options: readOptionsIn(input) },
      { ...weightOf(call.uploads), signal },
    );
  },

  async getCatalog(call) {
    const { api, caller, input } = call;
    const contract = await contractNamed(call, input.contract, input.version);
    const page = await api.pool.run('catalogPage', { ...input, contract, forSender: !isStaff(caller) });
    return { version: contract.version, ...page };
  },

  async editCatalog(call) {
    const { api, input } = call;
    const contract = await contractNamed(call, input.contract, input.base);
    const sent = await api.pool.run('editCatalog', { ...input, contract });
    if (!sent) {
      const reason = `Waybill changes only CSV files, and ${input.catalog} is kept in another kind of file.`;
      throw new HttpProblem(409, 'not-csv', `${reason} It can become one, with the same entries.`);
    }
    try {
      return await push(call, await uploadedContract(call, sent), { base: contract.version, actor: input.actor });
    } finally {
      await discard(sent);
    }
  },

  async listMissingValues(call) {
    const { api, input } = call;
    const contract = await contractNamed(call, input.contract);
    const values = await missingValues(api, contract.name, input.catalog);
    const keys = values.map(({ value }) => value);
    const known = new Set(await api.pool.run('knownKeys', { contract, catalog: input.catalog, keys }));
    return { values: values.filter(({ value }) => !known.has(value)) };
  },
} satisfies Partial<Handlers>;
