import { useInfiniteQuery } from "@tanstack/react-query";
import type { Page } from "@tollway/client";

const PAGE_SIZE = 50;

/** A list that grows a page at a time. Its `data` is all the items so far. */
export function usePaged<Item>(
  queryKey: unknown[],
  read: (paging: { after?: string; limit: number }) => Promise<Page<Item>>,
  { refetchInterval }: { refetchInterval?: number } = {},
) {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => read({ after: pageParam, limit: PAGE_SIZE }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ data }) => data),
    refetchInterval,
  });
}

export type Paged<Item> = ReturnType<typeof usePaged<Item>>;
