import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    // The page's scripts share one scope, which tsc sees whole and eslint a file at a time.
    files: ["console/web/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  {
    // tsc knows Node's globals.
    files: ["console/ide/vscode/*.js"],
    languageOptions: { sourceType: "commonjs" },
    rules: { "no-undef": "off" },
  },
];
