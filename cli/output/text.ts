import { styleText } from 'node:util';

type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'cyan';

const hasColour = process.stdout.isTTY && process.stdout.hasColors();

export const styled = (style: Style, text: string) => (hasColour ? styleText(style, text) : text);

/** Users' text for a terminal: control characters are shown, not obeyed. */
export const plain = (text: string) =>
  text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (control) =>
    control === '\n' ? '\\n' : `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** An argument as it can be pasted into a shell. */
export const quoted = (argument: string) =>
  /^[\w./=:@%+-]+$/.test(argument) ? argument : `'${plain(argument).replaceAll("'", "'\\''")}'`;

export const print = (...lines: string[]) => void process.stdout.write(`${lines.join('\n')}\n`);

export const printJson = (value: unknown) => print(JSON.stringify(value, null, 2));

/** Ends a command's output with what to try next. */
export const printNext = (command: string) => print('', `${styled('dim', 'Next:')} ${command}`);
