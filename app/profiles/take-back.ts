import { badChoice, type Choices, type LayoutChoice, lackedBy, without } from '../../domain/profile/choice.ts';
import { codeKey, layoutKey, merged } from '../../domain/profile/merge.ts';
import type { Code, Layout, Mapping, Profile } from '../../domain/profile/profile.ts';
import { listFinder } from '../../engines/check/transform/index.ts';
import type { ContractOutline } from '../../engines/contract/model/index.ts';

/**
 * A session's mappings without the choices that are taken back, or no `kept` if they stay as they are. A code that the
 * profile has is `overruled`, by one that replaces nothing.
 */
export function takenBack(
  earlier: Mapping[],
  profile: Profile,
  contract: ContractOutline,
  { reset, unset_codes }: Choices,
  chosen: { choice: LayoutChoice; layout: Layout }[],
): { kept?: Mapping[]; overruled: Code[] } {
  if (reset && earlier.length === 0) throw badChoice('Nothing has been mapped in this delivery.');
  const held = reset ? [] : earlier;
  const own = merged(held);
  const unsetting = chosen.filter(({ choice }) => choice.unset_columns?.length || choice.unset_settings?.length);
  const choicesFor = (layout: Layout) => unsetting.filter((each) => layoutKey(each.layout) === layoutKey(layout));
  for (const { choice, layout } of unsetting) {
    const lacked = lackedBy(
      own.layouts.find((each) => layoutKey(each) === layoutKey(layout)),
      choice,
    );
    if (lacked)
      throw badChoice(`No choice for ${lacked} has been made in this delivery. To overrule the profile, make one.`);
  }

  const [ownCodes, profileCodes] = [new Set(own.codes.map(codeKey)), new Set(profile.codes.map(codeKey))];
  const isChosen = (code: Omit<Code, 'code'>) => ownCodes.has(codeKey(code)) || profileCodes.has(codeKey(code));
  const listOf = listFinder(contract, isChosen);
  const codes = unset_codes.map((name): Code => {
    const { entity, field } = listOf(name);
    const code = { entity, field, value: name.value, code: '' };
    if (!isChosen(code)) throw badChoice(`No code has been chosen for "${name.value}" in ${field}.`);
    return code;
  });
  const going = new Set(codes.map(codeKey).filter((key) => ownCodes.has(key)));
  const overruled = codes.filter((code) => !going.has(codeKey(code)));
  if (!reset && unsetting.length + going.size === 0) return { overruled };

  const kept = held.map((mapping) => ({
    ...mapping,
    layouts: mapping.layouts.map((layout) =>
      choicesFor(layout).reduce((left, { choice }) => without(left, choice), layout),
    ),
    codes: mapping.codes.filter((code) => !going.has(codeKey(code))),
  }));
  return { kept, overruled };
}
