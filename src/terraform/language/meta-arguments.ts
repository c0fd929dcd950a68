import { body, optional, repeated, required, single } from "./build";
import { CONNECTION, PROVISIONER } from "./provisioners";
import type { ArgumentSchema, BodySchema, ChildSchema } from "./types";

export const CONSTANT = { syntax: "constant" } as const;

export function conditionBody(description: string): BodySchema {
  return body(
    {
      condition: required("bool", "Must be true."),
      error_message: required("string", "What to say when the condition is false."),
    },
    {},
    { description },
  );
}

export const DEPENDS_ON = optional(["list", "dynamic"], "Blocks that must be done first.", {
  meta: true,
  syntax: "dependencies",
});

export const PROVIDER = optional("dynamic", "The provider configuration to use, if not the default one.", {
  meta: true,
  syntax: "provider",
});

export const FOR_EACH = optional("dynamic", "Makes one instance for each key of a map or set of strings.", {
  meta: true,
});

export const PRECONDITION = repeated(conditionBody("Checked before this block is evaluated."));

export const COUNT = optional("number", "How many instances to make.", { meta: true });

const ENABLED = optional("bool", "Whether the one instance exists.", { onlyIn: "opentofu" });

const CONDITIONS = {
  precondition: PRECONDITION,
  postcondition: repeated(conditionBody("Checked afterwards; the result is `self`.")),
};

/** The block `_` passes on arguments whose names Terraform would otherwise take for its own. */
export const ESCAPE_BLOCK = "_";

const ACTION_TRIGGER = repeated(
  body(
    {
      events: required(["list", "dynamic"], "When to run the actions.", { syntax: "address" }),
      actions: required(["list", "dynamic"], "The actions to run.", { syntax: "address" }),
      condition: optional("bool", "Run them only if this is true."),
    },
    {},
    { open: true },
  ),
  { onlyIn: "terraform" },
);

function lifecycle(
  attributes: Readonly<Record<string, ArgumentSchema>>,
  blocks: Readonly<Record<string, ChildSchema>>,
): ChildSchema {
  const description = "Changes how this block is created, updated and destroyed.";
  return single(body({ ...attributes, enabled: ENABLED }, blocks, { description }));
}

const REPETITION = { count: COUNT, for_each: FOR_EACH, depends_on: DEPENDS_ON };

export const RESOURCE_META = body(
  { ...REPETITION, provider: PROVIDER },
  {
    lifecycle: lifecycle(
      {
        create_before_destroy: optional("bool", "Create a replacement before destroying this.", CONSTANT),
        prevent_destroy: optional("bool", "Refuse any plan that would destroy this.", CONSTANT),
        ignore_changes: optional(
          ["list", "dynamic"],
          "Attributes whose later changes are ignored, or `all`.",
          {
            syntax: "attribute-paths",
          },
        ),
        replace_triggered_by: optional(["list", "dynamic"], "Replace this when any of these changes.", {
          syntax: "triggers",
        }),
      },
      { ...CONDITIONS, action_trigger: ACTION_TRIGGER },
    ),
    connection: CONNECTION,
    provisioner: PROVISIONER,
  },
);

/** For data sources and ephemeral resources. */
export const READ_META = body(
  { ...REPETITION, provider: PROVIDER },
  { lifecycle: lifecycle({}, CONDITIONS) },
);

export const MODULE_META = body(
  {
    source: required("string", "A local path, a registry address or a URL.", { meta: true, ...CONSTANT }),
    version: optional("string", "The versions to accept, for a registry module.", {
      meta: true,
      ...CONSTANT,
    }),
    ...REPETITION,
    providers: optional(["map", "dynamic"], "The provider configurations that the module gets.", {
      meta: true,
      syntax: "providers",
    }),
    ignore_nested_deprecations: optional("bool", "Silence deprecation warnings from inside the module.", {
      meta: true,
      onlyIn: "terraform",
      ...CONSTANT,
    }),
  },
  { lifecycle: { ...lifecycle({}, {}), onlyIn: "opentofu" } },
);

/** A module call uses these names itself, or keeps them for later, so no variable may have one. */
export const RESERVED_INPUTS: ReadonlySet<string> = new Set(
  "source version providers count for_each depends_on lifecycle locals provider _".split(" "),
);

export const PROVIDER_META = body({
  alias: optional("string", "Names a further configuration of this provider.", { meta: true, ...CONSTANT }),
  version: optional("string", "Use `required_providers` instead.", {
    meta: true,
    deprecated: true,
    ...CONSTANT,
  }),
  for_each: { ...FOR_EACH, onlyIn: "opentofu" },
});

/** The body of `dynamic "x"`, where `content` has the schema of an `x` block. */
export function dynamicBody(content: BodySchema): BodySchema {
  return body(
    {
      for_each: required("dynamic", "Makes one block for each element.", { meta: true }),
      iterator: optional("string", "The name of the current element; the block's type by default.", {
        meta: true,
        syntax: "keyword",
      }),
      labels: optional(["list", "string"], "The labels of each block.", { meta: true }),
    },
    { content: single(content, { minItems: 1 }) },
  );
}
