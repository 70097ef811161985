// Drives the reports that ../page_test.cpp wrote, from the disk, as someone does with a downloaded artifact.
// usage: node main.js FOLDER chrome|firefox BROWSER LUXDIFF
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import puppeteer from "puppeteer-core";

import { testImagePairs } from "./image_pairs.js";
import { testProbes } from "./probes.js";
import { Tab } from "./tab.js";

const [folder, kind, executablePath, luxdiff] = process.argv.slice(2);

// Neither may reach for the network, for updates or for anything else.
const chromiumFlags = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];
if (process.getuid?.() === 0) chromiumFlags.push("--no-sandbox"); // Its sandbox refuses root, as in a container.
const firefoxPreferences = {
  "app.update.disabledForTesting": true,
  "datareporting.policy.dataSubmissionEnabled": false,
  "toolkit.telemetry.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
};
const browser = await puppeteer.launch({
  executablePath,
  timeout: 120_000,
  ...(kind === "firefox" ? { browser: "firefox", extraPrefsFirefox: firefoxPreferences } : { args: chromiumFlags }),
});
const tab = new Tab(await browser.newPage(), folder);

afterEach(() => assert.deepEqual(tab.errors.splice(0), []));
after(() => browser.close());
testProbes(tab);
testImagePairs(tab, luxdiff);
