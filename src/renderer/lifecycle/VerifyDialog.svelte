<script lang="ts">
  import { onMount } from 'svelte'
  import type { RegistryVerdict } from '../../shared/lifecycle'
  import type { Skill } from '../../shared/snapshot'
  import Dialog from '../components/Dialog.svelte'
  import TaskStatus from '../components/TaskStatus.svelte'
  import { t } from '../state/app.svelte'
  import { Task } from '../state/task.svelte'
  import RegistryVerdictCard from './RegistryVerdictCard.svelte'

  const { skill, close }: { skill: Skill; close: () => void } = $props()
  const task = new Task()
  let verdict = $state.raw<RegistryVerdict>()

  onMount(() => void task.run('registry:verify', { skillId: skill.id }).then((answer) => (verdict = answer)))
</script>

<Dialog title={t('verify.title', { name: skill.name })} {close}>
  <TaskStatus {task} />
  {#if verdict}<RegistryVerdictCard {verdict} />{/if}
  {#snippet actions()}<button type="button" class="button" data-focus onclick={close}>
      {t('action.close')}
    </button>{/snippet}
</Dialog>
