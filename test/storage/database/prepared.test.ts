import { expect, it } from 'vitest';
import { prepared } from '../../../storage/database/index.ts';
import { registerSupplier } from '../../../storage/suppliers/index.ts';
import { onBothDatabases } from '../../support/databases.ts';

const selectNames = prepared((db, { name }: { name: string }) =>
  db.selectFrom('suppliers').select('name').where('contacts', '=', '[]').where('name', '=', name),
);

onBothDatabases('a prepared query', ({ open }) => {
  it('takes the values of each call as any other query does, and sees its transaction', async () => {
    await (await open()).transaction().execute(async (transaction) => {
      for (const name of ['Ada', '\ue000name', 'a\0b']) {
        expect(await selectNames(transaction, { name })).toEqual([]);
        await registerSupplier(transaction, name);
        expect(await selectNames(transaction, { name })).toEqual([{ name: name.replace('\0', '\ufffd') }]);
      }
    });
  });
});
