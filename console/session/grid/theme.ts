import { themeQuartz } from 'ag-grid-community';

const ROW_HEIGHT = 28;

/** The console's tokens, so that the grid follows its theme. */
export const THEME = themeQuartz.withParams({
  browserColorScheme: 'inherit',
  accentColor: 'var(--accent)',
  backgroundColor: 'var(--surface)',
  foregroundColor: 'var(--text)',
  borderColor: 'var(--line)',
  chromeBackgroundColor: 'var(--sunken)',
  headerTextColor: 'var(--text-soft)',
  rowHoverColor: 'transparent',
  fontFamily: 'inherit',
  fontSize: 'var(--body)',
  dataFontSize: 'var(--body)',
  headerFontSize: 'var(--small)',
  headerFontWeight: 560,
  cellHorizontalPadding: 8,
  columnBorder: true,
  headerColumnBorder: true,
  headerColumnResizeHandleColor: 'transparent',
  headerHeight: 32,
  rowHeight: ROW_HEIGHT,
  wrapperBorder: false,
  wrapperBorderRadius: 0,
  borderRadius: 0,
});
