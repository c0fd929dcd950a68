import awsFamilies from "./aws-instance-types.json";
import type { Cloud, Hint } from "./types";

// docs/forms.md says where these figures come from.

function machine(value: string, cpus: number, gibibytes: number): Hint {
  return { value, detail: `${cpus} vCPU · ${Number(gibibytes.toFixed(2))} GiB` };
}

/** Machines named by their CPU count, which stands for the `*`, with memory in proportion. */
function series(names: string, gibibytesPerCpu: number, counts: readonly number[]): Hint[] {
  return names
    .split(" ")
    .flatMap((name) =>
      counts.map((cpus) => machine(name.replace("*", String(cpus)), cpus, cpus * gibibytesPerCpu)),
    );
}

/** Each family lists its sizes as `size:cpus/gibibytes`. */
function awsMachines(): Hint[] {
  return Object.entries(awsFamilies).flatMap(([family, sizes]) =>
    sizes.split(" ").map((entry) => {
      const [size, cpus, gibibytes] = entry.split(/[:/]/);
      return machine(`${family}.${size}`, Number(cpus), Number(gibibytes));
    }),
  );
}

/** A database class has the CPUs and memory of the instance type that it is named after. */
export function awsDatabaseMachines(): Hint[] {
  return awsMachines()
    .filter(({ value }) => /^(t3|t4g)\.(?!nano)|^[mr](5|6g|6i|7g)\.\d*x?large$/.test(value))
    .map(({ value, detail }) => ({ value: `db.${value}`, detail }));
}

const TO_16 = [2, 4, 8, 16];
const TO_32 = [...TO_16, 32];
const TO_64 = [...TO_32, 48, 64];
const TO_80 = [...TO_64, 80];
const TO_96 = [...TO_64, 96];

function googleMachines(): Hint[] {
  const n1 = [...TO_32, 64, 96];
  const c2d = [...TO_32, 56, 112];
  const c3 = [4, 8, 22, 44, 88, 176];
  const c3d = [4, 8, 16, 30, 60, 90, 180, 360];
  const c4 = [4, 8, 16, 24, 32, 48, 96, 192];
  const c4a = [1, ...TO_64, 72];
  return [
    machine("e2-micro", 2, 1),
    machine("e2-small", 2, 2),
    machine("e2-medium", 2, 4),
    ...series("e2-standard-*", 4, TO_32),
    ...series("e2-highmem-*", 8, TO_16),
    ...series("e2-highcpu-*", 1, TO_32),
    ...series("n4-standard-*", 4, TO_80),
    ...series("n4-highmem-*", 8, TO_80),
    ...series("n4-highcpu-*", 2, TO_80),
    ...series("n2-standard-* n2d-standard-*", 4, [...TO_80, 96, 128]),
    ...series("n2-highmem-* n2d-highmem-*", 8, [...TO_80, 96]),
    ...series("n2-highcpu-* n2d-highcpu-*", 1, [...TO_80, 96]),
    ...series("n1-standard-*", 3.75, [1, ...n1]),
    ...series("n1-highmem-*", 6.5, n1),
    ...series("n1-highcpu-*", 0.9, n1),
    ...series("t2a-standard-* t2d-standard-*", 4, [1, ...TO_32, 48]),
    ...series("c4-standard-*", 3.75, c4),
    ...series("c4-highmem-*", 7.75, c4),
    ...series("c4-highcpu-*", 2, c4),
    ...series("c4a-standard-*", 4, c4a),
    ...series("c4a-highmem-*", 8, c4a),
    ...series("c4a-highcpu-*", 2, c4a),
    ...series("c3-standard-*", 4, c3),
    ...series("c3-highmem-*", 8, c3),
    ...series("c3-highcpu-*", 2, c3),
    ...series("c3d-standard-*", 4, c3d),
    ...series("c3d-highmem-*", 8, c3d),
    ...series("c2-standard-*", 4, [4, 8, 16, 30, 60]),
    ...series("c2d-standard-*", 4, c2d),
    ...series("c2d-highmem-*", 8, c2d),
    ...series("c2d-highcpu-*", 2, c2d),
    ...series("g2-standard-*", 4, [4, 8, 12, 16, 24, 32, 48, 96]),
    machine("f1-micro", 1, 0.6),
    machine("g1-small", 1, 1.7),
  ];
}

function azureMachines(): Hint[] {
  const sizes = [
    machine("B1s", 1, 1),
    machine("B1ms", 1, 2),
    machine("B2s", 2, 4),
    ...series("B*ms", 4, [2, 4, 8, 12, 16, 20]),
    ...series("B*ts_v2 B*ats_v2", 0.5, [2]),
    ...series("B*ls_v2 B*als_v2", 2, TO_32),
    ...series("B*s_v2 B*as_v2", 4, TO_32),
    ...series("D*s_v6 D*ds_v6 D*as_v6 D*ads_v6 D*ps_v6", 4, TO_96),
    ...series("D*s_v5 D*ds_v5 D*as_v5 D*ads_v5 D*_v5", 4, TO_96),
    ...series("D*ls_v6 D*als_v6 D*ls_v5", 2, TO_96),
    ...series("D*s_v4 D*ds_v4 D*as_v4 D*s_v3 D*_v3", 4, TO_64),
    ...[1, 2, 4, 8, 16].map((cpus, step) => machine(`DS${step + 1}_v2`, cpus, cpus * 3.5)),
    ...series("E*s_v6 E*as_v6 E*s_v5 E*ds_v5 E*as_v5 E*ads_v5", 8, [...TO_16, 20, 32, 48, 64]),
    ...series("E*s_v4 E*s_v3", 8, [...TO_16, 20, 32, 48]),
    ...series("F*s_v2", 2, [...TO_64, 72]),
    ...series("F*as_v6", 4, TO_64),
    ...series("L*s_v3 L*as_v3", 8, [8, 16, 32, 48, 64, 80]),
    ...series("A*_v2", 2, [1, 2, 4, 8]),
  ];
  return sizes.map((size) => ({ ...size, value: `Standard_${size.value}` }));
}

export const MACHINES: Readonly<Record<Cloud, () => Hint[]>> = {
  aws: awsMachines,
  google: googleMachines,
  azurerm: azureMachines,
};
