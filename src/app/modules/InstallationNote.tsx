import { type ChangeEvent, type ReactNode, useRef } from "react";
import { setArgument } from "../../edit/operations/arguments";
import { literal } from "../../hcl/print";
import { isLocalSource, sourceOf } from "../../terraform/module-calls";
import { effectiveAttribute } from "../../terraform/overrides";
import type { Block, CalledModule } from "../../terraform/types";
import { run } from "../state/editing";
import { isReadOnly, useStore } from "../state/store";
import { useStorage } from "../storage/state/status";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import { useGetOffer } from "./GetModules";
import styles from "./Modules.module.css";
import { addZipTo } from "./zip-target";

function GetOffer({ problem }: { readonly problem: string }): ReactNode {
  const { text, button } = useGetOffer();
  return (
    <>
      <p>
        {problem} {text}
      </p>
      {button && <div className={styles.buttons}>{button}</div>}
    </>
  );
}

function ZipButton({ call, title }: { readonly call: Block; readonly title: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const add = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    const [file] = target.files ?? [];
    // Lets the same file be picked again.
    target.value = "";
    if (file) void addZipTo(call, file);
  };
  return (
    <>
      <Button size="sm" onClick={() => input.current?.click()}>
        {title}
      </Button>
      <input hidden ref={input} type="file" accept=".zip" aria-label="The module's zip" onChange={add} />
    </>
  );
}

function Installed({
  call,
  version,
}: {
  readonly call: Block;
  readonly version: string | undefined;
}): ReactNode {
  const isServed = useStorage((state) => state.folder !== undefined);
  const isRemote = useStore(({ project }) => !isLocalSource(sourceOf(project, call) ?? "./"));
  const canRequire = useStore(
    (state) => !isReadOnly(state) && !effectiveAttribute(state.module, call, "version"),
  );
  if (!isRemote || (isServed && version === undefined)) return null;
  // A prerelease is chosen only by its exact name.
  const constraint = version?.includes("-") ? version : `~> ${version?.split(".", 2).join(".")}`;
  return (
    <div className={styles.installed} data-call={call.address}>
      {version !== undefined && <span>Version {version} is installed.</span>}
      {version !== undefined && canRequire && (
        <Button size="sm" onClick={() => run(setArgument(call.id, ["version"], literal(constraint)))}>
          Require {constraint}
        </Button>
      )}
      {!isServed && <ZipButton call={call} title="Use another zip" />}
    </div>
  );
}

/** In a call's form: which copy of the module is in use, or why there is none and how to get it. */
export function InstallationNote({
  call,
  called,
}: {
  readonly call: Block;
  readonly called: CalledModule;
}): ReactNode {
  const isServed = useStorage((state) => state.folder !== undefined);
  if (called.found) return <Installed call={call} version={called.version} />;
  // The field that has changed says how, in its own warning.
  const isOutdated = called.needs === "version" || called.needs === "source";
  const problem = `${isOutdated ? "The installed copy of this module is outdated." : called.reason} Its inputs are not checked, and it can’t be opened.`;
  if (!called.needs) return <Banner>{problem}</Banner>;
  return (
    <Banner tone={isOutdated ? "warning" : "neutral"}>
      {isServed ? (
        <GetOffer problem={problem} />
      ) : (
        <div data-call={call.address}>
          <p>{problem} Download the module as a zip, and drop that here or on its card.</p>
          <div className={styles.buttons}>
            <ZipButton call={call} title="Choose its zip" />
          </div>
        </div>
      )}
    </Banner>
  );
}
