// Drives page.html in the Chromium whose path is the first argument.
const assert = require("node:assert/strict");
const { chromium } = require("playwright-core");

const address = `file://${process.cwd()}/page.html`;
const hostile = 'plans/hostile "é" 100%41#+&.md';
const change = "openspec/changes/give-the-a-service-a-rather-long-name/tasks.md";

const shown = (page) => page.locator(".plan:not([hidden]) .path").allTextContents();
const here = (page) => page.evaluate(() => location.href);
const opened = (page) => page.locator(".plan[open] .path").allTextContents();
const row = (page, path) => page.locator(`[id=${JSON.stringify(path)}]`);
const visit = async (page, ending = "") => {
  await page.goto("about:blank");
  await page.goto(address + ending);
};
// Whether the top of what has the focus is on the screen, with nothing over it.
const seesFocus = (page) =>
  page.evaluate(() => {
    const { left, top } = document.activeElement.getBoundingClientRect();
    return document.activeElement.contains(document.elementFromPoint(left + 12, top + 4));
  });

async function links(page) {
  await visit(page);
  assert.equal(await page.title(), "Plans of project");
  assert.equal((await shown(page)).length, 658);
  await row(page, hostile).locator(".title").click();
  const copied = (await here(page)).slice(address.length);
  await row(page, hostile).locator(".title").click();
  assert.equal(await here(page), address, "a closed plan leaves the address");
  await visit(page, copied);
  assert.deepEqual(await opened(page), [hostile]);

  await page.fill("[name=find]", "hostile");
  await page.evaluate(() => (location.hash = "plans/500.md"));
  await row(page, "plans/500.md").locator(".detail").waitFor();
  assert.equal(await page.inputValue("[name=find]"), "", "a filter gives way to a link");
  assert.ok(await seesFocus(page));

  await visit(page, "?show=none&sort=none#%zz");
  assert.equal((await shown(page)).length, 658);
  await row(page, change).locator(".path").click();
  assert.equal(new URL(await here(page)).hash, `#${change}`);
  assert.ok(await row(page, `${change}:T001`).isHidden());
  await row(page, change).getByText("after T001").click();
  assert.ok(await row(page, `${change}:T001`).isVisible(), "a dependency's link unfolds its task");
}

async function back(page) {
  await visit(page);
  await page.fill("[name=find]", "plans/29");
  await page.selectOption("[name=show]", "closed");
  await page.selectOption("[name=sort]", "title");
  const filtered = await shown(page);
  assert.deepEqual([filtered.length, filtered[0], filtered[10]], [11, "plans/29.md", "plans/299.md"]);
  await page.goto("about:blank");
  await page.goBack();
  assert.deepEqual([await shown(page), await page.inputValue("[name=find]")], [filtered, "plans/29"]);

  await page.getByText("All 8 plans that need attention").click();
  assert.deepEqual([(await shown(page)).length, await page.inputValue("[name=find]")], [8, ""]);
  await page.goBack();
  assert.deepEqual(await shown(page), filtered);
  await page.fill("[name=find]", "no such plan");
  await page.getByText("Show all").click();
  assert.equal((await shown(page)).length, 658);
}

async function keyboard(page) {
  await visit(page);
  const [first] = await shown(page);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.deepEqual(await opened(page), [first], "the first stop opens the most urgent plan");
  await page.keyboard.press("Enter");
  assert.deepEqual(await opened(page), []);

  await visit(page, "#plans/300.md");
  for (let step = 0; step < 25; step++) {
    await page.keyboard.press("Shift+Tab");
    assert.ok(await seesFocus(page), `the focus is hidden after ${step} steps back`);
  }
  await page.keyboard.press("Space");
  assert.equal(new URL(await here(page)).hash, `#${await page.evaluate(() => document.activeElement.parentElement.id)}`);
}

async function phone(page) {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  for (const width of [390, 320]) {
    await page.setViewportSize({ width, height: 700 });
    await visit(page, `#${change}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    const boxes = (selector) =>
      page.$$eval(selector, (all) => all.map((it) => it.getBoundingClientRect().toJSON()).filter((box) => box.width));
    assert.deepEqual((await boxes(".path, .title, .last, .life")).filter((box) => box.right > width - 12), []);
    const dates = await boxes(".dates span");
    assert.ok(dates.length > 1 && dates.slice(1).every((box, before) => box.left > dates[before].right + 4));
  }
  const titles = await page.locator(".title").allTextContents();
  assert.equal(new Set(titles).size, titles.length);
  assert.ok(titles.includes("give-the-a-service-a-rather-long-name · Tasks"));
}

(async () => {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  const browser = await chromium.launch({ executablePath: process.argv[2], args });
  const page = await browser.newPage();
  // A busy machine is no fault of the page.
  page.setDefaultTimeout(180_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  for (const test of [links, back, keyboard, phone]) await test(page);
  assert.deepEqual(faults, []);
  await browser.close();
})().catch((error) => {
  console.error(error);
  process.exit(1);
});
