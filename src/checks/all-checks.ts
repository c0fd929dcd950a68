import { checkScopedData } from "./block/check";
import { checkHeader } from "./block/header";
import { checkModuleCall } from "./block/module-call";
import { checkOutput } from "./block/output";
import { checkOverride } from "./block/override";
import { checkProviderBlock, checkSettings } from "./block/providers";
import { checkRefactoring } from "./block/refactoring";
import { checkSelfReference } from "./block/self-reference";
import { checkVariable } from "./block/variable";
import { checkActionTriggers } from "./body/action-triggers";
import { checkBlockCounts } from "./body/block-counts";
import { checkConditions } from "./body/conditions";
import { checkDeprecations } from "./body/deprecations";
import { checkEphemeralValues } from "./body/ephemeral";
import { checkExpressions } from "./body/expressions";
import { checkIamActions } from "./body/iam-actions";
import { checkInputs } from "./body/inputs";
import { checkLabels } from "./body/labels";
import { checkArgumentRelations } from "./body/relations";
import { checkRepetition } from "./body/repetition";
import { checkRequired } from "./body/required";
import { checkSecrets } from "./body/secrets";
import { checkSpecialArguments } from "./body/special-arguments";
import { checkUnexpected } from "./body/unexpected";
import { checkValues } from "./body/values";
import type { BodyCheck } from "./context/block-context";
import type { ModuleCheck } from "./context/module-context";
import { checkCycles } from "./module/cycles";
import { checkDuplicateImports } from "./module/duplicate-imports";
import { checkDuplicates } from "./module/duplicates";
import { checkEncoding } from "./module/encoding";
import { checkInstallation } from "./module/installation";
import { checkRecursion } from "./module/recursion";
import { checkRepeatedSettings } from "./module/repeated-settings";
import { checkSyntax } from "./module/syntax";
import { checkVariableFiles } from "./module/variable-files";
import type { PreviewCheck } from "./preview/instance-finding";
import { checkNetworks } from "./preview/networks";
import { checkSubnets } from "./preview/subnets";

/** For every body, nested ones included. These read the text alone, so they run once. */
export const SYNTAX_CHECKS: readonly BodyCheck[] = [
  checkExpressions,
  checkSpecialArguments,
  checkConditions,
  checkDeprecations,
  checkSecrets,
  checkIamActions,
  checkEphemeralValues,
  checkActionTriggers,
];

/** For every body. These run again for each instance in the preview, and for other versions of the provider. */
export const VALUE_CHECKS: readonly BodyCheck[] = [
  checkUnexpected,
  checkLabels,
  checkRequired,
  checkBlockCounts,
  checkValues,
  checkRepetition,
  checkInputs,
  checkArgumentRelations,
];

/** For a top-level block's own body. */
export const BLOCK_CHECKS: readonly BodyCheck[] = [
  checkHeader,
  checkSelfReference,
  checkVariable,
  checkOutput,
  checkModuleCall,
  checkSettings,
  checkProviderBlock,
  checkRefactoring,
  checkScopedData,
  checkOverride,
];

/** For the module as a whole. */
export const MODULE_CHECKS: readonly ModuleCheck[] = [
  checkEncoding,
  checkSyntax,
  checkDuplicates,
  checkDuplicateImports,
  checkRepeatedSettings,
  checkCycles,
  checkRecursion,
  checkInstallation,
  checkVariableFiles,
];

/** For the instances in the preview, across all modules. */
export const PREVIEW_CHECKS: readonly PreviewCheck[] = [checkSubnets, checkNetworks];
