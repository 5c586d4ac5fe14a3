import { defineConfig } from '@playwright/test';

const baseURL = `http://127.0.0.1:${process.env.PORT}`;

export default defineConfig({
  outputDir: '../../test-results',
  reporter: 'list',
  workers: 1,
  forbidOnly: true,
  timeout: 240_000,
  expect: { timeout: 45_000 },
  use: {
    baseURL,
    actionTimeout: 45_000,
    screenshot: 'only-on-failure',
    viewport: { width: 1400, height: 1000 },
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH,
      args: ['--disable-gpu', '--disable-quic'],
    },
  },
  // The demo portal, as people start it. PORT and SLIPWAY_DATA are inherited.
  webServer: {
    command: 'node ../../scripts/run.mjs start',
    url: `${baseURL}/.backstage/health/v1/readiness`,
    timeout: 180_000,
    gracefulShutdown: { signal: 'SIGTERM', timeout: 25_000 },
  },
});
