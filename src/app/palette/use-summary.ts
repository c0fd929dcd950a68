import { useQuery } from "@tanstack/react-query";
import { isFolder, type Row } from "../../ide/palette/browse";
import { isTypeEntry } from "../../ide/palette/entries";
import { schemaSource } from "../schema-store/source";

/** What a row's type is for. Nothing is fetched until a row wants it. */
export function useSummary(item: Row["item"], isWanted: boolean): string | undefined {
  const entry = !isFolder(item) && isTypeEntry(item) && !item.service ? item : undefined;
  const { data } = useQuery({
    queryKey: ["summary", entry?.pack.source, entry?.kind, entry?.type],
    queryFn: async () =>
      (entry && (await schemaSource.summary(entry.pack.source, entry.kind, entry.type))) ?? "",
    enabled: isWanted && entry !== undefined,
  });
  return data?.replaceAll("`", "") || undefined;
}
