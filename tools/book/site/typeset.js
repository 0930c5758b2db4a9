// @ts-check
// Sets formulas with MathJax, ahead of time. Its argument is MathJax's folder. It reads a list of
// pages, each a list of [TeX, displayed], and writes each page's markup and style sheet.
import { createRequire } from "node:module";
import process from "node:process";
import { text } from "node:stream/consumers";

const [folder] = process.argv.slice(2), require = createRequire(import.meta.url);
const MathJax = await require(`${folder}/node-main.js`).init({
  loader: { load: ["input/tex-full", "output/chtml", "a11y/assistive-mml"] },
  tex: { packages: { "[-]": ["noundefined"] } },
  chtml: { fontURL: "FONTS", matchFontHeight: false },
});
const { adaptor, output } = MathJax.startup;

/** @type {[string, boolean][][]} */
const pages = JSON.parse(await text(process.stdin));
console.log(JSON.stringify(pages.map((formulas) => {
  output.clearCache();
  const markup = formulas.map(([tex, display]) =>
    adaptor.outerHTML(MathJax.tex2chtml(tex, { display }))
  );
  return { markup, style: adaptor.textContent(MathJax.chtmlStylesheet()) };
})));
