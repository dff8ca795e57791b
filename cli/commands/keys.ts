import type { Command } from 'commander';
import { counted } from '../../domain/words.ts';
import { type LocalOptions, openLocal, withDataFlag } from '../local.ts';
import { print, printJson } from '../output/text.ts';

const identity = () => import('../../adapters/identity/index.ts');

export function register(program: Command): void {
  const keys = program.command('keys').description("the installation's keys, on the server's store");

  withDataFlag(keys.command('public'))
    .description('print the key that `verify --key` takes')
    .action(async (options: LocalOptions) => {
      const { store, config } = await openLocal(options);
      const pem = await (await identity()).openKeys(store, config).publicKey();
      if (options.json) printJson({ public_key: pem });
      else print(pem.trimEnd());
    });

  const changes = [
    ['rotate', 'rotateKeys', 'attest commands and sign-ins with a new key; the old keys still count'],
    ['retire', 'retireKeys', 'remove every attestation key but the newest; this ends the sign-ins that they made'],
  ] as const;
  for (const [name, change, description] of changes) {
    withDataFlag(keys.command(name))
      .description(description)
      .action(async (options: LocalOptions) => {
        const [{ store }, adapter] = await Promise.all([openLocal(options), identity()]);
        await adapter[change](store);
        const ids = await adapter.ringIds(store);
        if (options.json) printJson({ keys: ids });
        else print(`${counted(ids.length, 'attestation key')} in use. Every server follows within 10 seconds.`);
      });
  }
}
