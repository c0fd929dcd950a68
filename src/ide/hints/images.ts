import type { Cloud } from "./types";

export interface Image {
  readonly title: string;
  /** The name for a data source that looks it up. */
  readonly name: string;
  /** Who publishes it: an AWS account, a Google project or an Azure publisher. */
  readonly owner: string;
  /** Its line of releases: an AMI name pattern, a Google image family or an Azure offer. */
  readonly family: string;
  readonly sku?: string | undefined;
}

function image(title: string, owner: string, family: string, sku?: string): Image {
  const name = title.toLowerCase().replaceAll(/[^a-z0-9]+/g, "_");
  return { title, name, owner, family, sku };
}

const CANONICAL = "099720109477";
const DEBIAN = "136693071363";

export const IMAGES: Readonly<Record<Cloud, readonly Image[]>> = {
  aws: [
    image("Amazon Linux 2023", "amazon", "al2023-ami-2023.*-x86_64"),
    image("Amazon Linux 2023 Arm", "amazon", "al2023-ami-2023.*-arm64"),
    image("Ubuntu 24.04", CANONICAL, "ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-amd64-server-*"),
    image("Ubuntu 24.04 Arm", CANONICAL, "ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-arm64-server-*"),
    image("Ubuntu 22.04", CANONICAL, "ubuntu/images/hvm-ssd/ubuntu-jammy-22.04-amd64-server-*"),
    image("Debian 13", DEBIAN, "debian-13-amd64-*"),
    image("Debian 12", DEBIAN, "debian-12-amd64-*"),
    image("Windows Server 2025", "amazon", "Windows_Server-2025-English-Full-Base-*"),
    image("Windows Server 2022", "amazon", "Windows_Server-2022-English-Full-Base-*"),
  ],
  google: [
    image("Debian 13", "debian-cloud", "debian-13"),
    image("Debian 12", "debian-cloud", "debian-12"),
    image("Debian 12 Arm", "debian-cloud", "debian-12-arm64"),
    image("Ubuntu 24.04", "ubuntu-os-cloud", "ubuntu-2404-lts-amd64"),
    image("Ubuntu 24.04 Arm", "ubuntu-os-cloud", "ubuntu-2404-lts-arm64"),
    image("Ubuntu 22.04", "ubuntu-os-cloud", "ubuntu-2204-lts"),
    image("Container-Optimized OS", "cos-cloud", "cos-stable"),
    image("Rocky Linux 9", "rocky-linux-cloud", "rocky-linux-9"),
    image("RHEL 9", "rhel-cloud", "rhel-9"),
    image("Windows Server 2022", "windows-cloud", "windows-2022"),
  ],
  azurerm: [
    image("Ubuntu 24.04", "Canonical", "ubuntu-24_04-lts", "server"),
    image("Ubuntu 22.04", "Canonical", "0001-com-ubuntu-server-jammy", "22_04-lts-gen2"),
    image("Debian 12", "Debian", "debian-12", "12-gen2"),
    image("RHEL 9", "RedHat", "RHEL", "9-lvm-gen2"),
    image("Windows Server 2022", "MicrosoftWindowsServer", "WindowsServer", "2022-datacenter-g2"),
    image("Windows Server 2019", "MicrosoftWindowsServer", "WindowsServer", "2019-datacenter-gensecond"),
  ],
};
