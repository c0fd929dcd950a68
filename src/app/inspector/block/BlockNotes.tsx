import { FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { schemaInUse } from "../../../ide/form/settings";
import { whyLocked } from "../../../edit/operations/rewrite";
import { baseName } from "../../../terraform/paths";
import type { SchemaLookup } from "../../../terraform/providers/lookup";
import type { Block, CalledModule } from "../../../terraform/types";
import { counted } from "../../../terraform/wording";
import { InstallationNote } from "../../modules/InstallationNote";
import { loadSchemaAction } from "../../schemas/actions";
import { useDiagnostics } from "../../state/diagnostics";
import { enterModule, reveal } from "../../state/navigation";
import { showDock } from "../../state/panes";
import { retrySchemas, useSchemaStatus } from "../../state/schemas";
import { useStore } from "../../state/store";
import { Button } from "../../ui/Button";
import { Spinner } from "../../ui/Spinner";
import { Note } from "../panel/Note";
import styles from "../panel/Panel.module.css";
import { ProviderVersion } from "../settings/ProviderVersion";
import { showTab, useInstanceKey } from "../panel/view";
import { InstanceNotes } from "./Instances";
import { MovedOffer } from "./MovedOffer";

function SchemaNote({ lookup }: { readonly lookup: SchemaLookup }): ReactNode {
  const failure = useSchemaStatus((status) => status.failure);
  switch (lookup.status) {
    case "none":
      return null;
    case "loading":
      return failure === undefined ? (
        <Spinner label="Loading the schema" />
      ) : (
        <Note tone="warning" actions={{ "Try again": retrySchemas }}>
          Not checked: the schema didn’t load. {failure}
        </Note>
      );
    case "no-provider":
      return (
        <Note actions={{ "Load its schema": loadSchemaAction.run }}>
          Not checked: there is no schema for {lookup.provider.source}.
        </Note>
      );
    case "unknown-type":
      return (
        <Note actions={{ "Change the version": () => showTab("settings") }}>
          Not checked: {lookup.index.pack.source} {lookup.index.pack.version} has no such type.
        </Note>
      );
    case "ready": {
      const { fit } = lookup.provider;
      return (
        (fit === "other" || fit === "borrowed") && (
          <p className={styles.faint}>{schemaInUse(lookup.provider)}</p>
        )
      );
    }
  }
}

function OverrideNote({ block }: { readonly block: Block }): ReactNode {
  const base = useStore(({ module }) => module.byAddress.get(block.address));
  const override = useStore(({ module }) => module.overrides.get(block.address)?.at(-1));
  const other = base === block ? override : block.override ? base : undefined;
  if (!other || other === block) return null;
  const file = baseName(other.file);
  return (
    <Note actions={{ [`Show it in ${file}`]: () => reveal({ blockId: other.id }) }}>
      {block.override
        ? `This overrides the block in ${file}.`
        : `What ${file} sets for this block wins over these fields.`}
    </Note>
  );
}

function CalledModuleNote({ block }: { readonly block: Block }): ReactNode {
  const inside = useDiagnostics((result) => result.byCall.get(block.id)) ?? [];
  if (inside.length === 0) return null;
  const errors = inside.filter(({ severity }) => severity === "error").length;
  return (
    <Note
      tone={errors > 0 ? "danger" : "warning"}
      actions={{ "Show in Problems": () => showDock("problems") }}
    >
      This module has {errors > 0 ? counted(errors, "error") : counted(inside.length, "warning")} inside.
    </Note>
  );
}

interface BlockNotesProps {
  readonly block: Block;
  readonly lookup: SchemaLookup;
  readonly called: CalledModule | undefined;
}

/** What the user should know before trusting or changing the fields below. */
export function BlockNotes({ block, lookup, called }: BlockNotesProps): ReactNode {
  const locked = whyLocked(block);
  const key = useInstanceKey(block.id);
  const showCode = (): void => reveal({ blockId: block.id, origin: "inspector", focus: "code" });
  return (
    <>
      {locked && (
        <Note tone={block.damaged ? "danger" : "neutral"} actions={{ "Show in code": showCode }}>
          {locked.reason}
        </Note>
      )}
      <MovedOffer block={block} />
      <OverrideNote block={block} />
      <InstanceNotes block={block} />
      {block.kind === "provider" && <ProviderVersion name={block.type} />}
      {(block.kind !== "provider" || lookup.status === "loading") && <SchemaNote lookup={lookup} />}
      <CalledModuleNote block={block} />
      {called && <InstallationNote call={block} called={called} />}
      {called?.found && (
        <Button size="sm" icon={FolderOpen} onClick={() => enterModule(block.id, key)}>
          Open the module
        </Button>
      )}
    </>
  );
}
