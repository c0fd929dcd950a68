import type { Catalog } from "../../schema/types";
import { isVersion } from "../../schema/versions";
import { lockedVersions } from "../../terraform/providers/requirements";

/** The versions that a lock file names of bundled providers, where those versions are not bundled. */
export function installedVersions(lockFile: string, catalog: Catalog): Map<string, string> {
  const lacks = (source: string, version: string): boolean =>
    catalog.some(
      (listing) =>
        listing.source === source && listing.origin === "bundled" && !listing.versions.includes(version),
    );
  return new Map(
    [...lockedVersions(lockFile)].filter(([source, version]) => isVersion(version) && lacks(source, version)),
  );
}
