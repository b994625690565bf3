// The least that a tray app with a window can be.
import { join } from 'node:path'
import { app, BrowserWindow, Menu, Tray } from 'electron'

app.on('window-all-closed', () => {})
app.whenReady().then(() => {
  new BrowserWindow({ width: 1280, height: 800 }).loadFile(join(import.meta.dirname, 'index.html'))
  globalThis.tray = new Tray(join(import.meta.dirname, '../../../resources/icons/fine.png'))
  globalThis.tray.setContextMenu(Menu.buildFromTemplate([{ role: 'quit' }]))
})
