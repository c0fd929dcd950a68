// What a new document starts as.
import { setArgument } from "../../edit/operations/arguments";
import type { EditTarget, Operation } from "../../edit/operations/types";
import type { Path } from "../../hcl/ast";
import { expression } from "../../hcl/print";
import { type Data, dataOf, listOf, withEntry } from "./data";
import { printEncoded } from "./encoded";
import { printJson } from "./json";
import type { DocumentKind } from "./kind";
import { POLICY_VERSION } from "./policy";

interface TrustPreset {
  readonly title: string;
  readonly statement: Data;
  /** It holds a `<placeholder>` that only the user can fill in. */
  readonly isPartial: boolean;
}

function service(title: string, name: string, action: string | string[] = "sts:AssumeRole"): TrustPreset {
  const statement = dataOf({
    Effect: "Allow",
    Principal: { Service: `${name}.amazonaws.com` },
    Action: action,
  });
  return { title, statement, isPartial: false };
}

const GITHUB = "token.actions.githubusercontent.com";

export const TRUST_PRESETS: readonly TrustPreset[] = [
  service("EC2", "ec2"),
  service("Lambda", "lambda"),
  service("ECS tasks", "ecs-tasks"),
  service("EKS clusters", "eks"),
  service("EKS pods", "pods.eks", ["sts:AssumeRole", "sts:TagSession"]),
  service("API Gateway", "apigateway"),
  service("Step Functions", "states"),
  service("EventBridge", "events"),
  service("EventBridge Scheduler", "scheduler"),
  service("CodeBuild", "codebuild"),
  service("CodePipeline", "codepipeline"),
  service("Glue", "glue"),
  service("Data Firehose", "firehose"),
  service("RDS monitoring", "monitoring.rds"),
  service("VPC flow logs", "vpc-flow-logs"),
  {
    title: "Another AWS account",
    statement: dataOf({
      Effect: "Allow",
      Principal: { AWS: "arn:aws:iam::<account-id>:root" },
      Action: "sts:AssumeRole",
    }),
    isPartial: true,
  },
  {
    title: "GitHub Actions",
    statement: dataOf({
      Effect: "Allow",
      Principal: { Federated: `arn:aws:iam::<account-id>:oidc-provider/${GITHUB}` },
      Action: "sts:AssumeRoleWithWebIdentity",
      Condition: {
        StringEquals: {
          [`${GITHUB}:aud`]: "sts.amazonaws.com",
          [`${GITHUB}:sub`]: "repo:<owner>/<repository>:ref:refs/heads/main",
        },
      },
    }),
    isPartial: true,
  },
];

/** The presets that need no more than one click, each as a whole trust policy. */
export function trustChoices(target: EditTarget, path: Path): { title: string; operation: Operation }[] {
  return TRUST_PRESETS.filter(({ isPartial }) => !isPartial).map(({ title, statement }) => {
    const policy = withEntry(dataOf({ Version: POLICY_VERSION }), "Statement", listOf([statement]));
    return { title, operation: setArgument(target, path, expression(`jsonencode(${printEncoded(policy)})`)) };
  });
}

export const PLACEHOLDER = /<(?:account-id|owner|repository|image)>/g;

const CONTAINERS = dataOf([
  { name: "app", image: "<image>", essential: true, portMappings: [{ containerPort: 80 }] },
]);

export function starterText(name: string, { language, policy }: DocumentKind): string {
  if (policy)
    return printJson(
      dataOf({ Version: POLICY_VERSION, Statement: policy === "trust" ? [] : [{ Effect: "Allow" }] }),
    );
  if (name === "container_definitions") return printJson(CONTAINERS);
  return language === "json" ? "{}" : language === "shell" ? "#!/bin/bash\n" : "";
}
