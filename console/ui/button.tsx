import { Download, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import { Button as AriaButton, Tooltip, TooltipTrigger } from 'react-aria-components';
import { toast } from './toast.tsx';

type Look = 'primary' | 'danger' | 'quiet' | 'plain';

interface ButtonProps {
  children?: ReactNode;
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  look?: Look;
  submit?: boolean;
  pending?: boolean;
  disabled?: boolean;
  /** Why it cannot be used now. Unlike a disabled button it takes focus, so that the reason can be read. */
  closed?: string;
  onPress?: () => void;
  ref?: Ref<HTMLButtonElement>;
}

export function Button({ children, icon: Icon, label, look = 'plain', closed, pending, ...props }: ButtonProps) {
  const button = (
    <AriaButton
      ref={props.ref}
      className={`button ${look} ${children ? '' : 'icon'}`}
      type={props.submit && !closed && !pending ? 'submit' : 'button'}
      aria-label={label}
      aria-disabled={closed || pending ? true : undefined}
      data-closed={closed ? true : undefined}
      isDisabled={props.disabled}
      onPress={closed ? () => toast(closed) : pending ? undefined : props.onPress}
    >
      {pending ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </AriaButton>
  );
  const hint = closed ?? (children ? undefined : label);
  return (
    <TooltipTrigger delay={300} isDisabled={!hint}>
      {button}
      <Tooltip className="tooltip" offset={6}>
        {hint}
      </Tooltip>
    </TooltipTrigger>
  );
}

export function DownloadLink({ href, look = 'plain', children }: { href: string; look?: Look; children: ReactNode }) {
  return (
    <a className={`button ${look}`} href={href} download>
      <Download />
      {children}
    </a>
  );
}
