import { useApi } from '@backstage/core-plugin-api';
import {
  type UseQueryResult,
  skipToken,
  useQuery,
} from '@tanstack/react-query';
import type { z } from 'zod';
import { clusterApiRef } from '../api/clusterApiRef';

/** As much of what the target offers as the schema asks for. */
export function useTargetOptions<Options>(
  target: string | undefined,
  schema: z.ZodType<Options>,
): UseQueryResult<Options> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: ['form', 'options', target],
    queryFn: target ? () => api.getTargetOptions(target) : skipToken,
    select: schema.parse,
  });
}
