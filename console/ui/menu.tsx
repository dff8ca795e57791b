import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Header, Menu, MenuItem, MenuSection, MenuTrigger, Popover } from 'react-aria-components';

export interface MenuEntry {
  label: string;
  icon: LucideIcon;
  /** Why it cannot be chosen now. */
  closed?: string;
  onChoose: () => void;
}

/** `children` is the button that opens it. */
export function ActionMenu({ sections, children }: { sections: MenuEntry[][]; children: ReactNode }) {
  return (
    <MenuTrigger>
      {children}
      <Popover className="menu" placement="bottom end" offset={6}>
        <Menu>
          {sections.map((entries) => (
            <Section key={entries[0]!.label} entries={entries} />
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}

/** A reason that closes every entry is shown once, above them. */
function Section({ entries }: { entries: MenuEntry[] }) {
  const { closed: first } = entries[0]!;
  const shared = entries.every(({ closed }) => closed === first) ? first : undefined;
  return (
    <MenuSection>
      {shared && <Header>{shared}</Header>}
      {entries.map(({ label, icon: Icon, closed, onChoose }) => (
        <MenuItem key={label} textValue={label} isDisabled={closed !== undefined} onAction={onChoose}>
          <Icon />
          <span>{label}</span>
          {closed && !shared && <small>{closed}</small>}
        </MenuItem>
      ))}
    </MenuSection>
  );
}
