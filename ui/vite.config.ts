import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  clearScreen: false,
  server: { port: 1420, strictPort: true, fs: { allow: [".."] } },
  // The CSP takes fonts only from the app's own origin, so none may become a data URL.
  build: { target: "safari16", assetsInlineLimit: 0, cssCodeSplit: false, reportCompressedSize: false },
});
