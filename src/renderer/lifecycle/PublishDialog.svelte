<script lang="ts">
  import type { CommandResult } from '../../shared/lifecycle'
  import type { Skill } from '../../shared/snapshot'
  import Callouts from '../components/Callouts.svelte'
  import Dialog from '../components/Dialog.svelte'
  import Failure from '../components/Failure.svelte'
  import FileTable from '../components/FileTable.svelte'
  import TaskStatus from '../components/TaskStatus.svelte'
  import FindingList from '../problems/FindingList.svelte'
  import { app, t } from '../state/app.svelte'
  import { ask } from '../state/bridge'
  import { Fetched } from '../state/fetched.svelte'
  import { Task } from '../state/task.svelte'
  import ResultDialog from './ResultDialog.svelte'

  const { skill, close }: { skill: Skill; close: () => void } = $props()
  const task = new Task()
  let attempts = $state(0)
  let result = $state.raw<CommandResult>()

  // Asked for again after each attempt, which may have failed because a file had changed.
  const fetched = new Fetched(() =>
    attempts >= 0 ? ask('publish:review', { skillId: skill.id }) : undefined,
  )
  const review = $derived(fetched.value)
  const findings = $derived(app.findings.filter(({ skillId }) => skillId === skill.id))

  async function publish() {
    result = review && (await task.run('publish:run', { skillId: skill.id, digest: review.digest }))
    attempts++
  }
</script>

{#if result}
  <ResultDialog title={t('publish.done', { name: skill.name })} {result} {close} />
{:else}
  <Dialog title={t('publish.title', { name: skill.name })} size="medium" {close} submit={publish}>
    <Failure message={fetched.failure} />
    <TaskStatus {task} />
    {#if review}
      <Callouts messages={review.flags} tone="bad" />
      {#if findings.length > 0}<FindingList {findings} />{:else}<p class="muted">{t('problems.none')}</p>{/if}
      <p>{t('publish.body', { count: review.files.length })}</p>
      <FileTable list={review} />
    {/if}
    {#snippet actions()}
      <button type="button" class="button" data-focus onclick={close}>{t('action.cancel')}</button>
      <button
        class="button primary"
        disabled={!review || task.running || review.flags.some(({ kind }) => kind === 'flag.secret')}
      >
        {t('publish.yes')}
      </button>
    {/snippet}
  </Dialog>
{/if}
