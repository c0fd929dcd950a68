/** Also the name of the target's library and of its command. */
export type Framework = "cdktf" | "cdktn";

interface FrameworkInfo {
  readonly title: string;
  /** Of the library, the command line and the generator, which are released together. */
  readonly version: string;
  readonly constructs: string;
  /** The oldest Node.js that its command line runs on. */
  readonly node: number;
}

export const TARGETS: Readonly<Record<Framework, FrameworkInfo>> = {
  cdktf: { title: "CDKTF", version: "0.21.0", constructs: "10.4.2", node: 20 },
  cdktn: { title: "CDK Terrain", version: "0.24.0", constructs: "10.6.0", node: 22 },
};

/** What an exported project compiles and runs with. */
export const BUILD_TOOLS = { "@types/node": "20.19.43", tsx: "4.23.16", typescript: "7.1.2" } as const;
