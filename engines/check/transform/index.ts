export { catalogKeys, keySuggester } from './catalog-keys.ts';
export { canonical, catalogCells, valueIdentity } from './cells.ts';
export { checkedCodes, listFinder } from './code-choices.ts';
export { allowedCodes, type CodeList, codeListsOf, codesFor, isOnList, withCodesReplaced } from './codes.ts';
export { transformSettings } from './settings.ts';
export { entityAccount } from './sums.ts';
export { type Transformed, transform } from './transform.ts';
export { unpivoted } from './unpivot.ts';
