// Holds a supplier's codes to the contract's lists.
import { normalized } from '../../../domain/normalize.ts';
import { badChoice, type CodeName, offered } from '../../../domain/profile/choice.ts';
import { codeKey } from '../../../domain/profile/merge.ts';
import type { Code } from '../../../domain/profile/profile.ts';
import type { Contract, ContractOutline } from '../../contract/model/index.ts';
import { allowedCodes, type CodeList, codeListsOf, isOnList } from './codes.ts';

/** Decides between entities that have a field of one name. */
type Likelihood = (code: Omit<Code, 'code'>) => boolean;

const fullName = ({ entity, field }: CodeList) => `${entity}.${field}`;

/** A function that finds the one list which `FIELD` or `ENTITY.FIELD` means. */
export function listFinder(contract: ContractOutline, isLikely: Likelihood = () => true): (name: CodeName) => CodeList {
  const ofColumns = contract.sources.flatMap(({ name }) => [...codeListsOf(contract, name).values()].flat());
  const all = [...new Map(ofColumns.map((list) => [fullName(list), list])).values()];
  return ({ entity, field, value }) => {
    const named = all.filter(
      (list) => (entity ?? list.entity) === list.entity && [list.field, fullName(list)].includes(field),
    );
    const likely = named.filter((list) => isLikely({ ...list, value }));
    const meant = likely.length > 0 ? likely : named;
    if (meant.length === 1) return meant[0]!;
    if (meant.length > 1)
      throw badChoice(`Several entities have a field ${field}. Say which: ${offered(meant.map(fullName))}.`);
    throw badChoice(
      `There is no field ${field} with a list of codes. Those that have one: ${offered(all.map(fullName))}.`,
    );
  };
}

export function checkedCodes(
  contract: Contract,
  choices: (CodeName & { code: string })[],
  isLikely?: Likelihood,
): Code[] {
  const listOf = listFinder(contract, isLikely);
  const codes = new Map<string, Code>();
  for (const choice of choices) {
    const [value, code] = [normalized(choice.value.trim()), choice.code];
    const list = listOf({ ...choice, value });
    const { entity, field } = list;
    if (!isOnList(contract, list, code)) {
      throw badChoice(
        `"${code}" is not on the list of ${field}, which has ${offered([...allowedCodes(contract, list)])}.`,
      );
    }
    if (isOnList(contract, list, value))
      throw badChoice(`"${value}" is itself on the list of ${field}, so it keeps its meaning.`);
    const checked = { entity, field, value, code };
    if ((codes.get(codeKey(checked))?.code ?? code) !== code) throw badChoice(`"${value}" is given two codes.`);
    codes.set(codeKey(checked), checked);
  }
  return [...codes.values()];
}
