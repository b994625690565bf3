import axe from 'axe-core'

/** What axe reports on the page as it is now, one line for each element. */
export async function violations(page) {
  // Evaluated and not injected, since the page's policy allows no added scripts.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source)
  const found = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ['violations'] }))
  return found.violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 140)} ${failureSummary}`),
  )
}
