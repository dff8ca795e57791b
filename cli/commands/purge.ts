import type { Command } from 'commander';
import { type LocalOptions, openLocal, withDataFlag } from '../local.ts';
import { Failure } from '../output/failure.ts';
import { plain, print, printJson } from '../output/text.ts';

const listed = (heading: string, ids: string[]) => (ids.length > 0 ? [heading, ...ids.map((id) => `  ${id}`)] : []);

export function register(program: Command): void {
  withDataFlag(program.command('purge'))
    .description('erase finished sessions for good, from the store, the database and Temporal')
    .argument('<id...>', 'sessions that are exported or withdrawn')
    .option('--yes', 'erase them; without this, only say what would be erased')
    .action(async (ids: string[], options: LocalOptions & { yes?: boolean }) => {
      const [{ store, db, config }, { purge, purgeable, returningAfter }, { laterHolders }, { reachTemporal }] =
        await Promise.all([
          openLocal(options),
          import('../../app/sessions/purge.ts'),
          import('../../app/across/index.ts'),
          import('../../adapters/temporal/index.ts'),
        ]);
      const found = await purgeable(store, ids);
      if ('code' in found) throw new Failure('refused', found.message, { code: found.code });
      const lines = found.map(({ id, contract, closed }) => `  ${id}  ${plain(contract.name)}  ${closed}`);
      const held_by = await laterHolders({ store, db }, found);
      const returning = await returningAfter({ store, db }, found);
      const effects = [
        ...listed('These later sessions hold records of them, which stay there:', held_by),
        ...listed('These earlier deliveries come back into the dataset in their place:', returning),
      ];
      if (!options.yes) {
        const message = [
          'This would erase, with every file, finding and export:',
          ...lines,
          ...effects,
          'To do it, add --yes.',
        ];
        throw new Failure('usage', message.join('\n'));
      }
      const temporal = await reachTemporal(config);
      if (!temporal)
        throw new Failure(
          'usage',
          'Start `waybill serve` first, so that the history in its Temporal can be erased too.',
        );
      const { withPool } = await import('../pool.ts');
      const refused = await withPool((runJob) => purge({ store, db, temporal, runJob }, found), config.store).finally(
        temporal.close,
      );
      if (refused) throw new Failure('refused', refused, { code: 'key-taken' });
      const others = { ...(held_by.length > 0 && { held_by }), ...(returning.length > 0 && { returning }) };
      if (options.json) printJson({ purged: found.map(({ id }) => id), ...others });
      else print('Erased:', ...lines, ...effects);
    });
}
