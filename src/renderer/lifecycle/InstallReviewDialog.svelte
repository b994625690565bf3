<script lang="ts">
  import type { CommandResult, InstallReview } from '../../shared/lifecycle'
  import { reveal } from '../../shared/untrusted-text'
  import Callouts from '../components/Callouts.svelte'
  import Dialog from '../components/Dialog.svelte'
  import FileTable from '../components/FileTable.svelte'
  import TaskStatus from '../components/TaskStatus.svelte'
  import Words from '../components/Words.svelte'
  import { t } from '../state/app.svelte'
  import { Task, withConsent } from '../state/task.svelte'
  import { namesakeNote } from './namesakes'
  import RegistryVerdictCard from './RegistryVerdictCard.svelte'

  const {
    review,
    installed,
    close,
  }: { review: InstallReview; installed: (result: CommandResult) => void; close: () => void } = $props()
  const task = new Task()

  async function install() {
    // The button says "Replace" where a folder is in the way, so pressing it is the consent to force.
    const given = { force: review.replaces, acknowledge: false }
    const result = await withConsent(
      (consents) => task.run('install:run', { ticket: review.ticket, ...consents }),
      given,
    )
    if (result) installed(result)
  }
</script>

<Dialog title={t('install.review', { name: review.name })} size="medium" {close} submit={install}>
  <p><Words message={{ kind: 'install.target', dir: review.targetDir }} /></p>
  <TaskStatus {task} />
  <Callouts messages={review.flags} tone="bad" />
  {#if review.verdict}<RegistryVerdictCard verdict={review.verdict} />{/if}
  <Callouts
    messages={[
      ...(review.replaces ? [{ kind: 'consent.force-body' } as const] : []),
      ...review.namesakes.map(namesakeNote),
    ]}
  />
  <p class="muted small">{t('install.not-a-guarantee')}</p>
  <h3 class="caption">SKILL.md</h3>
  <pre>{reveal(review.text.replace(/^\ufeff/, ''))}</pre>
  <h3 class="caption">{t('tab.files')}</h3>
  <FileTable list={review} />
  {#snippet actions()}
    <button type="button" class="button" data-focus onclick={close}>{t('action.back')}</button>
    <button class="button primary" disabled={task.running}>
      {t(review.replaces ? 'consent.force-yes' : 'install.yes')}
    </button>
  {/snippet}
</Dialog>
