import { useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/states.tsx';
import { useSession } from '../context.ts';

/** The session that a dialog is about. It follows the live one only for as long as the digest stays the same. */
export function useSeen() {
  const live = useSession();
  const [opened, setOpened] = useState(live);
  const changed = live.digest !== opened.digest;
  return { seen: changed ? opened : live, changed, catchUp: () => setOpened(live) };
}

export function ChangedNotice(props: { label: string; onPress: () => void; children: string }) {
  const onward = !useSession().busy && (
    <Button look="quiet" onPress={props.onPress}>
      {props.label}
    </Button>
  );
  return (
    <Notice tone="warn" title="The delivery has changed since you opened this." alert actions={onward}>
      {props.children}
    </Notice>
  );
}
