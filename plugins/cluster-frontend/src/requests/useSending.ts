import { signalChannels } from '@slipway/plugin-cluster-common';
import {
  type UseMutationResult,
  useMutation,
  useQueryClient,
} from '@tanstack/react-query';

/** Sends something about a request or a campaign. `onSent` does not wait for that to reload. */
export function useSending(
  send: () => Promise<unknown>,
  onSent?: () => void,
): UseMutationResult<unknown, Error, void> {
  const cache = useQueryClient();
  return useMutation({
    mutationFn: send,
    onSuccess: onSent,
    // Also after a refusal, which mostly means that it has moved on.
    onSettled() {
      cache.invalidateQueries({ queryKey: [signalChannels.requests] });
      cache.invalidateQueries({ queryKey: [signalChannels.campaigns] });
    },
  });
}
