import type { ReactNode } from "react";
import { memoize } from "../../terraform/cache";
import { chooseProvider } from "../../terraform/providers/choice";
import { oneOfEachType, providerNameOf } from "../../terraform/providers/requirements";
import type { Module } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { rootDirOf, type State, useStore } from "../state/store";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import { Spinner } from "../ui/Spinner";
import { ClosableBanner } from "../storage/ClosableBanner";
import { getSchemaAction, useSchemaRun } from "../storage/folder/provider-schema";
import { useStorage } from "../storage/state/status";

const providersIn = memoize((module: Module) => [
  ...new Set(oneOfEachType(module).flatMap((block) => providerNameOf(module, block) ?? [])),
]);

function offerText({ project, module, schemas: { catalog } }: State): string | undefined {
  const missing = providersIn(module).flatMap((name) => {
    const choice = catalog && chooseProvider(project, module, name, catalog);
    if (choice && !choice.pack) return name;
    return choice?.fit === "other" && choice.locked ? `${name} ${choice.locked}` : [];
  });
  if (missing.length === 0) return undefined;
  return `There is no bundled schema for ${listed(missing)}. Groundplan can get it by running “terraform providers schema” (or tofu) in this folder.`;
}

function Offer(): ReactNode {
  const text = useStore(offerText);
  const { isRunning, failure } = useSchemaRun();
  if (isRunning) {
    return (
      <Banner flush actions={<Spinner />}>
        Reading the installed providers' schemas…
      </Banner>
    );
  }
  const button = (
    <Button size="sm" onClick={getSchemaAction.run}>
      {failure ? "Try again" : "Get the schema"}
    </Button>
  );
  return <ClosableBanner tone={failure ? "danger" : "neutral"} text={failure ?? text} action={button} />;
}

export function ProviderSchemaBanner(): ReactNode {
  const dir = useStore(rootDirOf);
  const isInitialised = useStorage((state) => state.folder?.initialisedDirs.includes(dir));
  return isInitialised ? <Offer /> : null;
}
