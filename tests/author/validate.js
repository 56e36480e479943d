// Validates grammar files with Ajv, after JavaScript itself has read them.
// usage: validate.js SCHEMA GRAMMAR...
const fs = require("node:fs");
const vm = require("node:vm");
const Ajv = require("ajv");

const [schema, ...grammars] = process.argv.slice(2);
const ajv = new Ajv({ strictTypes: false });
const validate = ajv.compile(JSON.parse(fs.readFileSync(schema, "utf8")));

for (const path of grammars) {
  const valid = validate(JSON.parse(vm.runInNewContext(`JSON.stringify(${fs.readFileSync(path, "utf8")}\n)`)));
  console.log(valid ? "valid" : `invalid: ${path}: ${ajv.errorsText(validate.errors).slice(0, 500)}`);
}
