import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["build", "dist", "target", "fuzz/target", ".toolchain", ".tools"] },
  js.configs.recommended,
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  // Parts of these run in the page.
  {
    files: ["tests/{browser,chromium,engines,notebook,sites,support}/**", "bench/page.mjs", "scripts/screenshots.mjs"],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["www/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] },
  },
);
