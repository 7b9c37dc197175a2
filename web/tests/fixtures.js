// Each test gets a visitor, and fails on any page error or any request but for the page itself.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { PAGE, Visitor } from "./visitor.js";

export { expect };

/**
 * @typedef {object} Fixtures
 * @property {Visitor} visitor
 * @property {string} site The address of a local server, which has the page, and at /framed a platform that frames it.
 * @property {(name: string, contents: string) => string} write Makes a file, and gives its path.
 */

/** @type {import("@playwright/test").Fixtures<Fixtures, {}, import("@playwright/test").PlaywrightTestArgs>} */
const fixtures = {
  async visitor({ context, page }, use, { outputDir }) {
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (!request.isNavigationRequest() && !request.url().startsWith("blob:")) faults.push(request.url());
    });
    mkdirSync(outputDir, { recursive: true });
    await use(new Visitor(page, outputDir));
    expect(faults).toEqual([]);
  },

  async write({ visitor }, use) {
    await use((name, contents) => {
      writeFileSync(join(visitor.folder, name), contents);
      return join(visitor.folder, name);
    });
  },

  async site({ context }, use) {
    const frame = `<link rel="icon" href="data:,"><iframe src="wildgrid.html" width="1000" height="600" sandbox="allow-scripts"></iframe>`;
    const server = createServer((request, response) => {
      response.writeHead(200, { "Content-Type": "text/html", Connection: "close" });
      response.end(request.url === "/framed" ? frame : readFileSync(PAGE));
    });
    await new Promise((done) => server.listen(0, "127.0.0.1", () => done(null)));
    const address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
    await context.grantPermissions(["clipboard-read", "clipboard-write"], { origin: address });
    await use(address);
    server.close();
  },
};

export const test = base.extend(fixtures);
