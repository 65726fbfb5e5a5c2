// Run from the project's root, so that it also reaches the scripts of explain's page.
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

// tsc knows which names are defined.
export default defineConfig(js.configs.recommended, typescript.configs.recommended, {
  rules: { "no-undef": "off" },
});
