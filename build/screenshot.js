// Takes the README's picture, of the sample home.
import { launchApp, resize } from '../test/support/app.js'
import { Home } from '../test/support/home.js'

const home = new Home()
const { app, page } = await launchApp(home, '--sample')
await resize(app, 1280, 800)
await page.getByRole('row', { name: 'invoice-export' }).first().click()
await page.getByText('Copies, highest precedence first').waitFor()
await page.getByText('Watching for changes').waitFor()
await page.screenshot({ path: 'docs/screenshot.png' })
await app.close()
home.remove()
