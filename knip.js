// Knip only looks for npm packages that nothing uses: `npm run lint:packages`.
export default {
  entry: ["ui/src/main.tsx", "ui/src/features/*/index.ts", "ui/src/**/*.test.{ts,tsx}", "ui/vite.config.ts", "{scripts,tests}/**/*.js"],
  project: ["ui/**/*.{ts,tsx,css}", "{scripts,tests}/**/*.js"],
  include: ["dependencies"],
  compilers: { css: (text) => text.match(/(?<=@)import[^;]+/g)?.join("\n") ?? "" },
};
