import { type Command, InvalidArgumentError } from 'commander';
import type { TokenRecord } from '../../adapters/identity/index.ts';
import { isRole, ROLES, type Role } from '../../adapters/identity/principal.ts';
import { type LocalOptions, openLocal, withDataFlag } from '../local.ts';
import { tableLines } from '../output/table.ts';
import { plain, print, printJson } from '../output/text.ts';

const identity = () => import('../../adapters/identity/index.ts');

const UNIT_SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

interface CreateOptions extends LocalOptions {
  role: Role[];
  contract?: string[];
  expires: number;
}

const names = (value: string, before: string[] = []) => [
  ...before,
  ...value
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean),
];

function roles(value: string, before: Role[] = []): Role[] {
  const given = names(value, before);
  if (!given.every(isRole)) throw new InvalidArgumentError(`The roles are ${ROLES.join(', ')}.`);
  return given;
}

function lifetime(text: string): number {
  if (text === 'never') return Number.POSITIVE_INFINITY;
  const [, count, unit] = /^([1-9]\d{0,4})([smhdw])$/.exec(text) ?? [];
  if (!unit) throw new InvalidArgumentError('Give a span such as 12h, 30d or 52w, or "never".');
  return Number(count) * UNIT_SECONDS[unit as keyof typeof UNIT_SECONDS];
}

export function register(program: Command): void {
  const token = program.command('token').description("make, list and revoke API tokens, on the server's store");

  withDataFlag(token.command('create'))
    .description('make a token and print it, this once')
    .argument('<name>', 'who holds it, as sign-offs and the audit will show')
    .requiredOption('--role <role>', `${ROLES.join(', ')}; may be repeated`, roles)
    .option('--contract <name>', 'limit it to this contract; may be repeated; a supplier needs one', names)
    .addOption(
      token
        .createOption('--expires <span>', 'such as 12h or 30d, or "never"')
        .argParser(lifetime)
        .default(lifetime('90d'), '90d'),
    )
    .action(async (actor: string, options: CreateOptions) => {
      const { store, where, config } = await openLocal(options, { create: true });
      const expiresAt = Number.isFinite(options.expires) ? new Date(Date.now() + options.expires * 1000) : undefined;
      const grant = { actor, roles: options.role, contracts: options.contract, expiresAt };
      const { token: secret, record } = await (await identity()).createToken(store, grant);
      if (options.json) return printJson({ token: secret, ...record });
      const ends = record.expires_at ? `expires on ${record.expires_at.slice(0, 10)}` : 'never expires';
      process.stderr.write(`Token ${record.id} is in ${plain(where)} and ${ends}. It cannot be shown again.\n`);
      if (!config.identity) process.stderr.write('A server asks for tokens only with WAYBILL_IDENTITY=on.\n');
      print(secret);
    });

  withDataFlag(token.command('list'))
    .description('list the tokens, without their secrets')
    .action(async (options: LocalOptions) => {
      const { hasExpired, listTokens } = await identity();
      const statusOf = (record: TokenRecord) =>
        record.revoked_at ? 'revoked' : hasExpired(record) ? 'expired' : 'active';
      const tokens = (await listTokens((await openLocal(options)).store)).map((each) => ({
        ...each,
        status: statusOf(each),
      }));
      if (options.json) return printJson({ tokens });
      if (tokens.length === 0)
        return print('There are no tokens. Make one with: waybill token create NAME --role admin');
      const rows = tokens.map(({ id, actor, roles, contracts, expires_at, status }) =>
        [id, actor, roles.join(','), contracts?.join(',') ?? 'all', expires_at?.slice(0, 10) ?? 'never', status].map(
          plain,
        ),
      );
      print(...tableLines(['ID', 'NAME', 'ROLES', 'CONTRACTS', 'EXPIRES', 'STATUS'], rows));
    });

  withDataFlag(token.command('revoke'))
    .description('end a token at once, on every machine')
    .argument('<id>', 'from `token list`')
    .action(async (id: string, options: LocalOptions) => {
      const record = await (await identity()).revokeToken((await openLocal(options)).store, id);
      if (options.json) printJson(record);
      else print(`Revoked token ${record.id} of ${plain(record.actor)}`);
    });
}
