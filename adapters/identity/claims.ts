import { isActorName, isRole, NotAuthenticated, type Principal, type Role } from './principal.ts';

export interface ClaimSettings {
  /** By default `email`, unless the provider says that it is not verified, and then `sub`. */
  actorClaim?: string;
  /** `roles` by default. It may be a path, such as `realm_access.roles`. */
  rolesClaim?: string;
  /** From the claim's values to roles. With it, a value that is merely named like a role grants nothing. */
  roleMap?: Record<string, Role>;
  /** `contracts` by default. */
  contractsClaim?: string;
}

type Claims = Record<string, unknown>;

export function principalOfClaims(claims: Claims, settings: ClaimSettings): Principal {
  const { actorClaim, rolesClaim = 'roles', roleMap, contractsClaim = 'contracts' } = settings;
  // Where people can type any address into their profile, an unverified one would let them act as someone else.
  const email = String(claims.email_verified) === 'false' ? undefined : claims.email;
  const actor = actorClaim ? claimAt(claims, actorClaim) : email || claims.sub;
  if (!isActorName(actor)) {
    throw new NotAuthenticated('auth.invalid', `The provider gave no usable "${actorClaim ?? 'sub'}" claim.`);
  }
  const granted = listOf(claimAt(claims, rolesClaim)).map((value) => (roleMap ? roleMap[value] : value));
  const roles = [...new Set(granted.filter(isRole))];
  if (roles.length === 0) {
    throw new NotAuthenticated(
      'auth.no-role',
      `${actor} has no Waybill role in the "${rolesClaim}" claim. Ask an admin to grant one at the provider.`,
    );
  }
  const named = claimAt(claims, contractsClaim);
  const isLimited = named !== undefined || roles.every((role) => role === 'supplier');
  return { actor, roles, contracts: isLimited ? listOf(named) : undefined, via: 'oidc' };
}

/** A claim's own name may hold dots, as a URL does, so it is tried whole first. */
function claimAt(claims: Claims, path: string): unknown {
  if (Object.hasOwn(claims, path)) return claims[path] ?? undefined;
  return path.split('.').reduce<unknown>((value, name) => (value as Claims | undefined)?.[name], claims) ?? undefined;
}

/** One text is one value: a group named "former admin" must not grant `admin`. */
const listOf = (value: unknown): string[] => [value].flat().filter((each) => typeof each === 'string');
