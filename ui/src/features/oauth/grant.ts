import type { Grant, OAuth, ShownProfile } from "../../api";

export const GRANTS: readonly Grant[] = ["client_credentials", "authorization_code", "password"];

export function discovers({ settings }: ShownProfile): boolean {
  return settings.includes("oauth_discovery");
}

/** Which fields to draw. The keys tell it, unless it is stated. */
export function grantOf({ grant, authorize_url, token_url, username }: OAuth, profile: ShownProfile): Grant {
  if (grant) return grant;
  if (authorize_url.trim()) return "authorization_code";
  if (username.trim()) return "password";
  return discovers(profile) && !token_url.trim() ? "authorization_code" : "client_credentials";
}
