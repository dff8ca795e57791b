import { memoized } from '../../../../domain/memoized.ts';
import { DECLARATION, escaped, NAMESPACES, wrapped } from './markup.ts';
import type { Look, Style } from './model.ts';

const LOOKS: Record<Look | 'plain', { colour: string; fill?: string; font?: string; size?: number }> = {
  plain: { colour: '000000' },
  title: { colour: '1F3A5F', font: '<b/>', size: 16 },
  header: { colour: 'FFFFFF', fill: '1F3A5F', font: '<b/>' },
  'light-header': { colour: '1F3A5F', fill: 'DCE4EE', font: '<b/>' },
  error: { colour: '8A1C1C', fill: 'FBD5D5' },
  warning: { colour: '6B4A00', fill: 'FDF0C2' },
  link: { colour: '0B57D0', font: '<u/>' },
};

/** Lower ids are built in. */
const FIRST_CUSTOM_FORMAT = 164;
/** Excel takes the first two fills to be these, whatever the file says. */
const FIXED_FILLS = ['none', 'gray125'].map((pattern) => `<fill><patternFill patternType="${pattern}"/></fill>`);

/** Numbers the styles as the sheets use them. */
export function styleSheet() {
  const styles: Style[] = [];
  /** By format and look, and then by whether the cell is wrapped and struck. */
  const ids = memoized((_format: Style['format']) => memoized((_look: Style['look']): number[] => []));
  const idOf = ({ look, format, wrap, struck }: Style): number => {
    const [known, flags] = [ids(format)(look), (wrap ? 1 : 0) + (struck ? 2 : 0)];
    known[flags] ??= styles.push({ look, format, wrap, struck }) - 1;
    return known[flags];
  };
  idOf({});
  return { idOf, xml: () => stylesXml(styles) };
}

function stylesXml(styles: Style[]): string {
  const formats = [...new Set(styles.flatMap(({ format }) => format ?? []))];
  const formatId = (format?: string) => (format === undefined ? 0 : FIRST_CUSTOM_FORMAT + formats.indexOf(format));
  const fonts = ['', '<strike/>'].flatMap((strike) =>
    Object.values(LOOKS).map(
      ({ colour, font = '', size = 11 }) =>
        `<font>${font}${strike}<sz val="${size}"/><color rgb="FF${colour}"/><name val="Calibri"/><family val="2"/></font>`,
    ),
  );
  const fills = Object.values(LOOKS).map(
    ({ fill = 'FFFFFF' }) => `<fill><patternFill patternType="solid"><fgColor rgb="FF${fill}"/></patternFill></fill>`,
  );
  const cellFormats = styles.map(({ look: given, format, wrap, struck }) => {
    const look = given ?? 'plain';
    const at = Object.keys(LOOKS).indexOf(look);
    const font = struck ? fills.length + at : at;
    const fill = LOOKS[look].fill ? FIXED_FILLS.length + at : 0;
    return (
      `<xf numFmtId="${formatId(format)}" fontId="${font}" fillId="${fill}" borderId="0" xfId="0" ` +
      'applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1">' +
      `<alignment vertical="top"${wrap ? ' horizontal="left" wrapText="1"' : ''}/></xf>`
    );
  });
  return [
    `${DECLARATION}<styleSheet ${NAMESPACES}>`,
    wrapped(
      'numFmts',
      formats.map((code) => `<numFmt numFmtId="${formatId(code)}" formatCode="${escaped(code)}"/>`),
    ),
    wrapped('fonts', fonts),
    wrapped('fills', [...FIXED_FILLS, ...fills]),
    '<borders><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
    '<cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
    wrapped('cellXfs', cellFormats),
    '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  ].join('');
}
