// The files of an exported project, apart from `main.ts` and the copied files.
import type { ExportProblem } from "../problems";
import { FILES_DIR } from "./program";
import { BUILD_TOOLS, type Framework, TARGETS } from "./targets";

export interface ProjectInfo {
  readonly target: Framework;
  readonly stackName: string;
  /** As `cdktf.json` lists them: `hashicorp/aws@6.46.0`. */
  readonly providers: readonly string[];
  readonly hasFiles: boolean;
  readonly opentofu: boolean;
  /** Where the local state is expected, from the project's folder. Nothing with a remote backend. */
  readonly statePath: string | undefined;
  readonly problems: readonly ExportProblem[];
  readonly warnings: readonly ExportProblem[];
}

function json(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

function packageJson({ target, stackName }: ProjectInfo): string {
  const { version, constructs } = TARGETS[target];
  return json({
    name: stackName.toLowerCase().replace(/^[^a-z\d]+/, "") || "stack",
    private: true,
    scripts: { get: `${target} get`, check: "tsc", synth: `${target} synth` },
    dependencies: { [target]: version, constructs },
    devDependencies: { ...BUILD_TOOLS, [`${target}-cli`]: version },
  });
}

function cdktfJson({ providers }: ProjectInfo): string {
  return json({
    language: "typescript",
    app: "npx tsx main.ts",
    sendCrashReports: "false",
    terraformProviders: providers,
    terraformModules: [],
  });
}

const TSCONFIG = `{
  "compilerOptions": {
    "target": "ES2020",
    "module": "node16",
    "strict": true,
    "noUnusedLocals": true,
    "skipLibCheck": true,
    "noEmit": true
  },
  "include": ["main.ts"]
}
`;

function code(text: string): string {
  return `\`${text.replace(/[`\p{Cc}]/gu, "?")}\``;
}

function runSection({ target, stackName, opentofu }: ProjectInfo): string[] {
  return [
    "## Run it",
    `You need Node.js ${TARGETS[target].node} or later, and ${opentofu ? "OpenTofu" : "Terraform"} on your \`PATH\`.`,
    `\`\`\`sh
${opentofu ? "export TERRAFORM_BINARY_NAME=tofu\n" : ""}npm install
npm run get   # generates the providers' classes in .gen
npm run check # type-checks main.ts
npm run synth # writes cdktf.out/stacks/${stackName}/cdk.tf.json
\`\`\``,
    `Then \`npx ${target} diff\` shows the plan, and \`npx ${target} deploy\` applies it. Run the plan first: it should
show only the changes that the original configuration would make. If you work in a workspace other than
the default one, name it in \`TF_WORKSPACE\`.`,
  ];
}

function stateSection({ statePath, stackName }: ProjectInfo): string[] {
  if (statePath === undefined) return [];
  return [
    "## State",
    `The state is local, and the stack looks for it at ${code(statePath)}. If yours is elsewhere, put
it there or change the paths of \`LocalBackend\` in \`main.ts\`. Those count from \`cdktf.out/stacks/${stackName}\`.`,
  ];
}

function filesSection({ hasFiles, stackName }: ProjectInfo): string[] {
  if (!hasFiles) return [];
  return [
    "## Files",
    `\`${FILES_DIR}\` holds the local modules, variable files and other files that the configuration uses. Each
synthesis copies them to \`cdktf.out/stacks/${stackName}\`, where Terraform runs. So edit them in \`${FILES_DIR}\`, and
delete them in both places. Whatever lay above the module's folder is under \`${FILES_DIR}/_parent\`.`,
  ];
}

function listSection(title: string, problems: readonly ExportProblem[]): string[] {
  const items = problems.map(
    ({ file, line, message }) => `- ${code(`${file}:${line}`)}: ${message.replace(/\s+/g, " ")}`,
  );
  return items.length === 0 ? [] : [`## ${title}`, items.join("\n")];
}

function readme(info: ProjectInfo): string {
  const paragraphs = [
    `# ${info.stackName}`,
    `A ${TARGETS[info.target].title} project exported by Groundplan. The stack in \`main.ts\` has the addresses, backend and
version constraints of the configuration that it came from, so it works on the same state.`,
    ...runSection(info),
    ...stateSection(info),
    ...filesSection(info),
    ...listSection("Not carried over", info.problems),
    ...listSection("Warnings", info.warnings),
  ];
  return `${paragraphs.join("\n\n")}\n`;
}

export function projectFiles(info: ProjectInfo): [string, string][] {
  return [
    ["README.md", readme(info)],
    ["cdktf.json", cdktfJson(info)],
    ["package.json", packageJson(info)],
    ["tsconfig.json", TSCONFIG],
    [".gitignore", "node_modules\n.gen\ncdktf.out\n*.tfstate\n*.tfstate.*\n"],
  ];
}
