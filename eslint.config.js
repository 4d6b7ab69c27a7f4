import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".build/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // These would read users' names as markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["inst/**"], languageOptions: { globals: globals.browser } },
  {
    // These run in Node.js, and pass functions to the browser.
    files: ["bench/**", "tests/**", "tools/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
