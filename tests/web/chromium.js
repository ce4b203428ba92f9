// node chromium.js FOLDER
// Serves FOLDER on the loopback address, and drives one page. Each line of standard input is a
// request in JSON, [method, ...arguments], and is answered by a line: { value } or { error }.
const fs = require("fs");
const http = require("http");
const path = require("path");
const readline = require("readline");
const url = require("url");
const { chromium } = require("playwright-core");

const [folder] = process.argv.slice(2);
const TYPES = { ".js": "text/javascript", ".png": "image/png", ".json": "application/json" };
const FRAMEWORKS = {
  pixi: path.join(__dirname, "node_modules/pixi.js/dist/pixi.min.js"),
  phaser: path.join(__dirname, "node_modules/phaser/dist/phaser.min.js"),
};

function serve(request, response) {
  const file = path.join(folder, decodeURIComponent(request.url.split("?")[0]));
  const status = fs.statSync(file, { throwIfNoEntry: false });
  const isFile = status?.isFile();
  if (isFile) response.setHeader("ETag", `"${status.mtimeMs}"`);
  response.statusCode = isFile || !path.extname(file) ? 200 : 404;
  response.setHeader("Content-Type", TYPES[path.extname(file)] ?? "text/html");
  response.setHeader("Cache-Control", "max-age=3600");
  response.end(isFile ? fs.readFileSync(file) : "<!doctype html>");
}

// The examples name a public copy of their framework. They get the installed one, and nothing
// leaves this machine.
function standIn(route) {
  const name = Object.keys(FRAMEWORKS).find((each) => route.request().url().includes(each));
  return name ? route.fulfill({ path: FRAMEWORKS[name] }) : route.abort();
}

async function main() {
  const server = http.createServer(serve).unref();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const places = process.env.PATH.split(path.delimiter).map((bin) => path.join(bin, "chromium"));
  const browser = await chromium.launch({
    executablePath: places.find(fs.existsSync),
    args: [
      "--disable-gpu",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 740 } });
  const faults = [];
  page.setDefaultTimeout(120000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    const isFault = message.type() === "error" || /GL_INVALID|INVALID_/.test(message.text());
    if (isFault && !message.location().url.endsWith("favicon.ico")) faults.push(message.text());
  });
  await page.route(/^https:/, standIn);

  // Pictures are drawn in software, so a game that runs by itself gets few of them.
  await page.addInitScript(() => {
    globalThis.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 400);
    globalThis.cancelAnimationFrame = clearTimeout.bind(globalThis);
  });

  const methods = {
    async open(place, target, scripts) {
      await methods.openPage(`${place}/`);
      for (const file of [FRAMEWORKS[target], ...scripts].filter(Boolean)) {
        await page.addScriptTag({ path: file });
      }
    },
    async openPage(place) {
      await page.goto(`http://127.0.0.1:${server.address().port}/${place}`);
    },
    async openFile(file) {
      await page.goto(url.pathToFileURL(file).href);
    },
    call: (name, ...values) => page.evaluate(([key, list]) => globalThis[key](...list), [name, values]),
    screenshot: async () => (await page.screenshot()).toString("base64"),
    press: (key) => page.keyboard.press(key),
    fill: (selector, value) => page.fill(selector, value),
    click: (selector) => page.click(selector),
  };
  try {
    for await (const line of readline.createInterface({ input: process.stdin })) {
      const [method, ...values] = JSON.parse(line);
      const value = await methods[method](...values).catch((error) => faults.push(error.stack));
      console.log(JSON.stringify(faults.length ? { error: faults.splice(0).join("\n") } : { value }));
    }
  } finally {
    await browser.close();
  }
}

main();
