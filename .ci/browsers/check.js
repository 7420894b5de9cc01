// Lists what the pages use that one of package.json's oldest browsers lacks, by MDN's data.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "acorn";
import { full } from "acorn-walk";
import * as css from "css-tree";

const require = createRequire(import.meta.url);
const mdn = require("@mdn/browser-compat-data");
const OLDEST = Object.entries(require("./package.json").oldestBrowsers);

// The last edition whose syntax all of them parse.
const ECMASCRIPT = 2019;
// Each is asked for only after a test that it is there, or means nothing where it is not.
const OPTIONAL = new Set([
  "wakeLock",
  "release",
  "vibrate",
  "share",
  "canShare",
  "audioSession",
  "user-select",
  "-webkit-tap-highlight-color",
  "cursor: pointer",
]);

const versionOf = (text) => (typeof text === "string" ? parseFloat(text.replace("≤", "")) : NaN);

/** Something that MDN does not list passes. */
function isLacking(feature) {
  const has = ([browser, version]) =>
    [feature.__compat.support[browser]]
      .flat()
      .some(
        (entry) =>
          !(entry.prefix || entry.flags || entry.alternative_name) &&
          versionOf(entry.version_added) <= version &&
          !(versionOf(entry.version_removed) <= version),
      );
  return Boolean(feature?.__compat) && !OLDEST.every(has);
}

/** Scripts have no types, so a name is lacking if it is on every class that has it. */
const MEMBERS = new Map();
for (const members of [...Object.values(mdn.api), ...Object.values(mdn.javascript.builtins)]) {
  for (const [key, feature] of Object.entries(members)) {
    const name = key.replace(/_static$/, "");
    MEMBERS.set(name, (MEMBERS.get(name) ?? true) && isLacking(feature));
  }
}

const CLASSES = { ...mdn.api, ...mdn.javascript.builtins };
const INSTANCES = {
  navigator: "Navigator",
  document: "Document",
  window: "Window",
  crypto: "Crypto",
};

function scriptFaults(source) {
  const faults = [];
  const note = (node, name) => OPTIONAL.has(name) || faults.push([node.loc.start.line, name]);
  try {
    full(parse(source, { ecmaVersion: ECMASCRIPT, locations: true }), (node) => {
      const { callee, object, property } = node;
      if (node.regex && /\(\?<[=!]/.test(node.regex.pattern)) note(node, "lookbehind");
      if (callee?.name && isLacking(CLASSES[callee.name])) note(node, callee.name);
      if (MEMBERS.get(callee?.property?.name)) note(node, callee.property.name);
      if (node.type === "MemberExpression" && !node.computed) {
        const owner = CLASSES[INSTANCES[object.name] ?? object.name];
        const feature = owner?.[property.name] ?? owner?.[`${property.name}_static`];
        if (isLacking(feature)) note(node, property.name);
      }
      const tag = callee?.name === "html" && node.arguments[0].value;
      if (isLacking(mdn.html.elements[tag])) note(node, `<${tag}>`);
    });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    faults.push([error.loc.line, `syntax newer than ES${ECMASCRIPT}`]);
  }
  return faults;
}

function styleFeature(node, declaration) {
  const { properties, selectors, types } = mdn.css;
  switch (node.type) {
    case "Declaration":
      return [node.property, properties[node.property]];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`:${node.name}`, selectors[node.name]];
    case "NestingSelector":
      return ["nesting", selectors.nesting];
    case "Atrule":
      return [`@${node.name}`, mdn.css["at-rules"][node.name]];
    case "Feature":
      return [node.name, mdn.css["at-rules"].media[node.name]];
    case "FeatureRange":
      return ["a range in a media query", mdn.css["at-rules"].media.range_syntax];
    case "Function":
      return [`${node.name}()`, types[node.name] ?? types.color[node.name]];
    case "Dimension": {
      const [, size] = /^([sdl])v(?:[whib]|min|max)$/.exec(node.unit) ?? [];
      const kind = { s: "small", d: "dynamic", l: "large" }[size];
      return [node.unit, types.length[kind ? `viewport_percentage_units_${kind}` : node.unit]];
    }
    case "Identifier":
      return [
        `${declaration?.property}: ${node.name}`,
        properties[declaration?.property]?.[node.name],
      ];
    default:
      return [];
  }
}

function styleFaults(source) {
  const faults = [];
  const note = (node, name) => OPTIONAL.has(name) || faults.push([node.loc.start.line, name]);
  css.walk(css.parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    const [name, feature] = styleFeature(node, this.declaration);
    if (isLacking(feature)) note(node, name);
    // A gap that a rule takes over from another is for the layout tests to find.
    const text = node.type === "Block" ? css.generate(node) : "";
    if (/^{[^{]*display:(inline-)?flex/.test(text) && /^{[^{]*\bgap:(?!normal)/.test(text)) {
      if (isLacking(mdn.css.properties.gap.flex_context)) note(node, "gap in a flex box");
    }
  });
  return faults;
}

const markupFaults = (source) =>
  source
    .split("\n")
    .flatMap((line, index) =>
      [...line.matchAll(/<([a-z]+)/g)]
        .filter(([, tag]) => isLacking(mdn.html.elements[tag]))
        .map(([, tag]) => [index + 1, `<${tag}>`]),
    );

/** Pairs of a line's number and what it uses. */
export const faultsIn = (name, source) =>
  ({ ".js": scriptFaults, ".css": styleFaults, ".html": markupFaults })[extname(name)]?.(source) ??
  [];

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const folder = process.argv[2];
  const found = readdirSync(folder).flatMap((name) =>
    faultsIn(name, readFileSync(join(folder, name), "utf8")).map(
      ([n, what]) => `${name}:${n}: ${what}`,
    ),
  );
  const browsers = OLDEST.map((entry) => entry.join(" ")).join(", ");
  console.log(
    [...new Set(found), `${found.length} uses of what one of these lacks: ${browsers}`].join("\n"),
  );
  process.exitCode = found.length ? 1 : 0;
}
