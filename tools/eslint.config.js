// Run from the project's root, so that it covers the labs' pages too.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "out/"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
