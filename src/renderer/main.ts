import { mount } from 'svelte'
import App from './App.svelte'
import { app } from './state/app.svelte'
import './styles/tokens.css'
import './styles/base.css'
import './styles/controls.css'

app.connect(() => mount(App, { target: document.body }))
