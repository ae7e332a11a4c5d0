import type { LengthUnit } from "#protocol/entities";

export const PROFILES = ["read", "write", "admin"] as const;
export type Profile = (typeof PROFILES)[number];

export const allows = (profile: Profile, needed: Profile): boolean =>
  PROFILES.indexOf(profile) >= PROFILES.indexOf(needed);

/** What the user chose at start-up. No tool can change it. */
export interface Settings {
  home: string;
  outputFolder: string;
  allowedFolders: string[];
  profile: Profile;
  toolsets: string[];
  host?: string;
  units?: LengthUnit;
  endpoint?: string;
  token?: string;
  timeoutMs: number;
  startMs: number;
  connectTimeoutMs: number;
  kernelLimitMs: number;
  kernelMemoryMb: number;
  /** Serve only the MCP handshake of 2025, for a client that trips over the newer one. */
  legacyOnly: boolean;
}

export const isOn = ({ toolsets }: Settings, toolset: string): boolean =>
  toolsets.includes(toolset) || toolsets.includes("all");
