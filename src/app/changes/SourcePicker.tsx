import { useQuery } from "@tanstack/react-query";
import { ChevronDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { GitRefs } from "../../io/git-protocol";
import { useEnvironments } from "../environments/state";
import { type ChangeSource, compareWith } from "../state/changes";
import { useStorage } from "../storage/state/status";
import { IconButton } from "../ui/Button";
import { Menu } from "../ui/Menu";
import { Select } from "../ui/Select";
import { TextInput } from "../ui/TextInput";
import { pickPlanOrState } from "./actions";
import { fetchRefs } from "./baselines";
import styles from "./Changes.module.css";

const MAX_REFS = 20;

function RefInput({
  current,
  names,
}: {
  readonly current: string;
  readonly names: readonly string[];
}): ReactNode {
  const [text, setText] = useState(current);
  const choose = (ref: string): void => {
    setText(ref);
    if (ref !== "" && ref !== current) compareWith({ kind: "git", ref });
  };
  return (
    <div className={styles.ref}>
      <TextInput
        mono
        aria-label="Git ref"
        placeholder="Branch, tag or commit"
        value={text}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={({ key }) => {
          if (key === "Enter") choose(text.trim());
          if (key === "Escape") setText(current);
        }}
        onBlur={() => choose(text.trim() || current)}
      />
      <Menu
        trigger={<IconButton icon={ChevronDown} label="Branches and tags" />}
        entries={names.slice(0, MAX_REFS).map((name) => ({ label: name, onSelect: () => choose(name) }))}
      />
    </div>
  );
}

function valueOf(source: ChangeSource): string {
  if (source.kind === "git") return source.ref === "HEAD" ? "commit" : "ref";
  return source.kind === "environment" ? `environment ${source.name}` : source.kind;
}

/** Nothing, unless the project is a served folder in a git repository. */
export function useRefs(): GitRefs | null | undefined {
  const folder = useStorage((state) => (state.folder ? state.id : undefined));
  return useQuery({
    queryKey: ["refs", folder],
    queryFn: fetchRefs,
    enabled: folder !== undefined,
    staleTime: 0,
    retry: false,
  }).data;
}

export function SourcePicker({ source }: { readonly source: ChangeSource }): ReactNode {
  const isServed = useStorage((state) => state.folder !== undefined);
  const environments = useEnvironments();
  const git = useRefs();
  const names = git?.refs.map(({ name }) => name) ?? [];
  const others = environments.all.filter(
    ({ name }) => name !== environments.current.name || valueOf(source) === `environment ${name}`,
  );
  const choices: { value: string; label: string; hint?: string; source?: ChangeSource }[] = [
    {
      value: "saved",
      label: isServed ? "The saved files" : "The files as opened or exported",
      source: { kind: "saved" },
    },
    ...(git || source.kind === "git"
      ? ([
          {
            value: "commit",
            label: "The last commit",
            hint: git?.head.branch ?? "",
            source: { kind: "git", ref: "HEAD" },
          },
          {
            value: "ref",
            label: "A git ref",
            source: { kind: "git", ref: usualRef(names, git?.head.branch) },
          },
        ] as const)
      : []),
    ...others.map(({ name }) => ({
      value: `environment ${name}`,
      label: `The environment ${name}`,
      source: { kind: "environment", name } as const,
    })),
    ...(source.kind === "file" ? [{ value: "file", label: source.file.name, source }] : []),
    { value: "pick", label: "A plan or a state…" },
  ];
  const choose = (value: string): void => {
    const chosen = choices.find((each) => each.value === value)?.source;
    if (!chosen) pickPlanOrState();
    else if (value !== valueOf(source)) compareWith(chosen);
  };
  return (
    <>
      <span aria-hidden className={styles.label}>
        Compare with
      </span>
      <div className={styles.source}>
        <Select label="Compare with" value={valueOf(source)} options={choices} onChange={choose} />
      </div>
      {source.kind === "git" && source.ref !== "HEAD" && <RefInput current={source.ref} names={names} />}
    </>
  );
}

/** The branch that a pull request would most likely go to, or else the commit before the last. */
function usualRef(names: readonly string[], branch: string | undefined): string {
  return (
    ["main", "master", "origin/main", "origin/master"].find(
      (name) => name !== branch && names.includes(name),
    ) ?? "HEAD~1"
  );
}
