// Starts the system's Firefox, headless and with nothing to say to the network.
import puppeteer from 'puppeteer-core';
import { findProgram } from './browser.js';

/** No name is ever looked up, so only an address such as 127.0.0.1 can be reached. */
const QUIET = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'dom.push.connection.enabled': false,
  'toolkit.telemetry.enabled': false,
  'fission.autostart': false,
  'dom.ipc.processPrelaunch.enabled': false,
};

/** Puppeteer's Browser. Call close() when done. */
export const launchFirefox = () =>
  puppeteer.launch({
    browser: 'firefox',
    executablePath: findProgram('firefox-esr', 'firefox'),
    extraPrefsFirefox: QUIET,
    defaultViewport: { width: 1280, height: 800 },
    networkEnabled: false,
    timeout: 120_000,
  });
