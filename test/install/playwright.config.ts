import { defineConfig } from '@playwright/test';
import browserConfig from '../browser/playwright.config';

export default defineConfig({
  ...browserConfig,
  outputDir: '../../test-results/install',
  timeout: 1_800_000,
  webServer: undefined,
});
