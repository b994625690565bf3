<script lang="ts">
  import type { CommandResult } from '../../shared/lifecycle'
  import type { Skill } from '../../shared/snapshot'
  import Dialog from '../components/Dialog.svelte'
  import TaskStatus from '../components/TaskStatus.svelte'
  import { t } from '../state/app.svelte'
  import { Task, withConsent } from '../state/task.svelte'
  import ResultDialog from './ResultDialog.svelte'

  /** With no `skill`, it updates all that came from ClawHub. */
  const { skill, close }: { skill?: Skill; close: () => void } = $props()
  const task = new Task()
  const title = $derived(skill ? t('update.title', { name: skill.name }) : t('update.all-title'))
  let result = $state.raw<CommandResult>()

  async function update() {
    result = await withConsent((consents) =>
      task.run('registry:update', { skillId: skill?.id ?? null, ...consents }),
    )
  }
</script>

{#if result}
  <ResultDialog {title} {result} {close} />
{:else}
  <Dialog {title} {close} submit={update}>
    <p>{t('update.body')}</p>
    <TaskStatus {task} />
    {#snippet actions()}
      <button type="button" class="button" onclick={close}>{t('action.cancel')}</button>
      <button class="button primary" data-focus disabled={task.running}>{t('update.yes')}</button>
    {/snippet}
  </Dialog>
{/if}
