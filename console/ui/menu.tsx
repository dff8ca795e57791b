import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu, MenuItem, MenuSection, MenuTrigger, Popover } from 'react-aria-components';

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
          {sections
            .filter((entries) => entries.length > 0)
            .map((entries) => (
              <MenuSection key={entries[0]!.label}>
                {entries.map(({ label, icon: Icon, closed, onChoose }) => (
                  <MenuItem key={label} textValue={label} isDisabled={closed !== undefined} onAction={onChoose}>
                    <Icon />
                    <span>{label}</span>
                    {closed && <small>{closed}</small>}
                  </MenuItem>
                ))}
              </MenuSection>
            ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
