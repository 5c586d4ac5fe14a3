import AxeBuilder from '@axe-core/playwright';
import {
  test as base,
  expect,
  type BrowserContext,
  type Locator,
  type Page,
} from '@playwright/test';

interface Fixtures {
  /** Opens the portal in a browser profile of the user's own. */
  signIn(user: string): Promise<Page>;
  /** The channel of each Backstage signal that a page has received. */
  signals: string[];
}

/** Fails any test whose pages throw, or call anything but the portal. */
export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright requires the pattern.
  signals: ({}, use) => use([]),

  async signIn({ browser, baseURL, signals }, use) {
    const faults: string[] = [];
    const contexts: BrowserContext[] = [];
    await use(async user => {
      const context = await browser.newContext();
      contexts.push(context);
      const page = await context.newPage();
      page.on('pageerror', error => faults.push(`${user}: ${error.message}`));
      page.on('request', request => {
        const { protocol, origin } = new URL(request.url());
        if (protocol.startsWith('http') && origin !== baseURL) {
          faults.push(`${user}: a call to ${request.url()}`);
        }
      });
      page.on('websocket', socket =>
        socket.on('framereceived', ({ payload }) =>
          signals.push(JSON.parse(`${payload}`).channel),
        ),
      );
      await page.goto('/');
      await page
        .getByRole('button', { name: `Sign in as ${user}` })
        .press('Enter');
      await expect(
        page.getByRole('heading', { name: 'All clusters' }),
      ).toBeVisible();
      return page;
    });
    await Promise.all(contexts.map(context => context.close()));
    expect(faults).toEqual([]);
  },
});

export async function openFromSidebar(page: Page, name: string): Promise<void> {
  await page
    .getByRole('navigation', { name: 'sidebar nav' })
    .getByRole('link', { name })
    .click();
}

export async function choose(
  page: Page,
  label: string,
  option: string | RegExp,
): Promise<void> {
  await page.getByRole('button', { name: new RegExp(`${label}\\W*$`) }).click();
  await page.getByRole('option', { name: option }).first().click();
}

export const region = (page: Page, title: string): Locator =>
  page.getByRole('region', { name: title, exact: true });
export const button = (page: Page, label: string): Locator =>
  page.getByRole('button', { name: label, exact: true });

export async function expectAccessible(
  page: Page,
  within = 'html',
): Promise<void> {
  // What is still fading in has too little contrast.
  await expect(async () => {
    const { violations } = await new AxeBuilder({ page })
      .include(within)
      // React Aria's announcement of a pending button outlives the button.
      .exclude('[data-live-announcer]')
      .withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'])
      .analyze();
    expect(violations).toEqual([]);
  }).toPass({ timeout: 30_000 });
}
