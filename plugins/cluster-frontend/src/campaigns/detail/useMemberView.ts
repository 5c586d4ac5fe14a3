import {
  type MemberQuery,
  memberStateSchema,
} from '@slipway/plugin-cluster-common';
import { type RefObject, useRef } from 'react';
import { type ListParams, useListParams } from '../../ui/useListParams';

type MemberFilter = Pick<MemberQuery, 'state' | 'group' | 'q'>;

export interface MemberView {
  filter: MemberFilter;
  params: ListParams;
  list: RefObject<HTMLDivElement>;
  /** Replaces the filter, and takes the reader to the list. */
  show(filter: MemberFilter): void;
}

/** Which members are listed, kept in the URL. */
export function useMemberView(): MemberView {
  const params = useListParams();
  const list = useRef<HTMLDivElement>(null);
  return {
    filter: {
      state: memberStateSchema.safeParse(params.get('state')).data,
      group: params.get('group'),
      q: params.get('q'),
    },
    params,
    list,
    show({ state, group, q }) {
      params.setAll({ state, group, q });
      list.current?.focus();
    },
  };
}
