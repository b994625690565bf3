<script lang="ts">
  import type { CommandResult } from '../../shared/lifecycle'
  import Dialog from '../components/Dialog.svelte'
  import { t } from '../state/app.svelte'
  import { navigation } from '../state/navigation.svelte'
  import Outcome from './Outcome.svelte'

  const { title, result, close }: { title: string; result: CommandResult; close: () => void } = $props()

  function finish() {
    if (result.skillId && navigation.view === 'agent') navigation.showSkill(result.skillId)
    close()
  }
</script>

<Dialog {title} size="medium" close={finish} submit={finish}>
  <Outcome {result} />
  {#snippet actions()}<button class="button primary" data-focus>{t('action.done')}</button>{/snippet}
</Dialog>
