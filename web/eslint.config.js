import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: { globals: globals.node },
  },
  {
    // Parts of these run in the page.
    files: ["tests/browser/*.js"],
    languageOptions: { globals: globals.browser },
  },
  {
    // p5.js brings hundreds of globals, and the browser tests run every example.
    files: ["examples/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      // It takes objects of our own subclasses for forged instances of Thing.
      "@typescript-eslint/no-unsafe-class-instance-assignment": "off",
    },
  },
);
