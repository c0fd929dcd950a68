import { body, optional, repeated, required, single } from "./build";
import {
  CONSTANT,
  conditionBody,
  DEPENDS_ON,
  FOR_EACH,
  PRECONDITION,
  PROVIDER,
  READ_META,
} from "./meta-arguments";
import { ANY_PROVISIONER, CONNECTION } from "./provisioners";
import { OPEN_BODY } from "./types";

const ADDRESS = { syntax: "address" } as const;

const SHARED = {
  description: optional("string", "What it is for.", CONSTANT),
  sensitive: optional("bool", "Hide the value in plans and logs.", CONSTANT),
  ephemeral: optional("bool", "Keep the value out of the state and the plan.", CONSTANT),
  deprecated: optional("string", "A warning for whoever still uses it.", CONSTANT),
};

export const VARIABLE_BODY = body(
  {
    type: optional("dynamic", "The values that it accepts.", { syntax: "type" }),
    default: optional("dynamic", "The value when none is given; without one it is required.", CONSTANT),
    ...SHARED,
    nullable: optional("bool", "Whether it may be null. It may by default.", CONSTANT),
    const: optional("bool", "The value is known at `init`, so a module's source can use it.", {
      ...CONSTANT,
      onlyIn: "terraform",
    }),
  },
  { validation: repeated(conditionBody("A rule that the value must meet.")) },
);

export const OUTPUT_BODY = body(
  {
    value: required("dynamic", "The value that the module gives."),
    ...SHARED,
    type: optional("dynamic", "The type that the value must have.", { syntax: "type", onlyIn: "terraform" }),
    depends_on: DEPENDS_ON,
  },
  { precondition: PRECONDITION },
);

export const LOCAL_BODY = body({ value: required("dynamic", "The value that the name stands for.") });

export const TERRAFORM_BODY = body(
  {
    required_version: optional("string", "The versions of Terraform or OpenTofu to accept.", CONSTANT),
    experiments: optional(["list", "dynamic"], "Experimental language features to turn on.", ADDRESS),
    language: optional("dynamic", "The edition of the language.", ADDRESS),
  },
  {
    required_providers: repeated({ ...OPEN_BODY, description: "The source and versions of each provider." }),
    backend: single({ ...OPEN_BODY, description: "Where the state is kept." }, { labels: ["type"] }),
    cloud: single({ ...OPEN_BODY, description: "Runs and state in HCP Terraform." }),
    provider_meta: repeated(OPEN_BODY, { labels: ["provider"] }),
    state_store: single(OPEN_BODY, { labels: ["type"], onlyIn: "terraform" }),
    encryption: single(
      { ...OPEN_BODY, description: "Encrypts the state and plans." },
      { onlyIn: "opentofu" },
    ),
  },
);

export const MOVED_BODY = body({
  from: required("dynamic", "The old address.", ADDRESS),
  to: required("dynamic", "The new address.", ADDRESS),
});

export const IMPORT_BODY = body({
  to: required("dynamic", "The resource that takes the existing object.", ADDRESS),
  id: optional("string", "The provider's ID of the existing object."),
  identity: optional("dynamic", "The attributes that identify the object, in place of `id`.", {
    onlyIn: "terraform",
  }),
  for_each: FOR_EACH,
  provider: PROVIDER,
});

export const REMOVED_BODY = body(
  { from: required("dynamic", "The resource or module that is no longer declared.", ADDRESS) },
  {
    lifecycle: single(
      body({ destroy: optional("bool", "False forgets the object without destroying it.", CONSTANT) }),
    ),
    connection: CONNECTION,
    provisioner: ANY_PROVISIONER,
  },
);

export const CHECK_BODY = body(
  {},
  {
    data: single(
      { ...READ_META, open: true, description: "A data source for this check alone." },
      { labels: ["type", "name"] },
    ),
    assert: repeated(conditionBody("Gives a warning when it fails."), { minItems: 1 }),
  },
);
