// Generated from the engine's commands. To update: UPDATE_BINDINGS=1 cargo test --workspace --test bindings

export type Commands = {
  /** `keys` are those of the waiting changes that the user saw. */
  accept_file_changes: { args: { toolset: ToolsetId; keys: Array<string> }; result: LinkedFile };
  add_certificates: { args: { path: string }; result: null };
  /** The run's case, or a new one, with an expectation or a capture of the value. It saves nothing. */
  add_to_case: { args: { tool: ToolId; run: Run; picked: PickedValue }; result: ProposedCase };
  adopt_lesson: { args: { toolset: ToolsetId; adoption: Adoption }; result: null };
  /** Asks, and starts nothing. */
  allow_program: { args: { toolset: ToolsetId }; result: null };
  /** The result of a run's call as its app is given it. It fails with the reason why there is none. */
  app_result: { args: { toolset: ToolsetId; index: number; result: CallResult; held: { [key in string]: HeldText } }; result: JsonText };
  argument_form: { args: { schema: JsonText; arguments: JsonText; picks: { [key in string]: number }; step: FormStep | null; in_case: boolean }; result: EditedArguments };
  back_up: { args: { path: string; passphrase: Secret; toolset: ToolsetId | null }; result: BackupContents };
  /** What the result of these calls rests on. While it stays the same, the result is current. */
  basis: { args: { request: SendRequest }; result: ResultBasis };
  /** What the form of a new tool starts with. */
  blank_tool: { args: { platform: PlatformId | null }; result: Tool };
  call_from_app: { args: { toolset: ToolsetId; destination: Destination; name: string; arguments: JsonText }; result: JsonText };
  cancel_delivery: { args: { id: RunId }; result: Run };
  /** A new case that makes the run's first call and expects what it got. */
  case_of_run: { args: { tool: ToolId; run: Run }; result: Case };
  /** The same cases with their latest results, as far as those still hold for this form and destination. */
  case_results: { args: { toolset: ToolsetId; form: OpenForm | null; destination: Destination }; result: CaseResults };
  certificate_files: { args: Record<string, never>; result: Array<CertificateFile> };
  change_secrets: { args: { toolset: ToolsetId; secrets: Array<SecretEdit> }; result: Array<Finding> };
  change_tools: { args: { toolset: ToolsetId; ids: Array<ToolId>; change: BulkChange }; result: null };
  check_health: { args: { fix: boolean }; result: Array<HealthCheck> };
  check_model: { args: { form: ModelForm }; result: ModelCheck };
  check_secret: { args: { value: Secret }; result: Array<Finding> };
  check_tool: { args: { toolset: ToolsetId; id: ToolId | null; tool: Tool }; result: ToolCheck };
  check_toolset: { args: { toolset: Toolset }; result: ToolsetCheck };
  checkup: { args: { form: OpenForm; destination: Destination; arguments: JsonText; instance: string | null; fast_forward: boolean }; result: CheckupReport };
  /** Those of the first case that should succeed, or else an example. */
  checkup_arguments: { args: { form: OpenForm; destination: Destination }; result: JsonText };
  checkup_plan: { args: { form: OpenForm; destination: Destination; arguments: JsonText }; result: CheckupPlan };
  choose_model: { args: { id: ModelId }; result: null };
  /** One toolset's, or all. Queued runs stay. */
  clear_history: { args: { toolset: ToolsetId | null }; result: null };
  /** How an MCP client reaches `tooldesk serve` for this toolset. */
  client_setup: { args: { toolset: ToolsetId; destination: Destination; choices: SetupChoices }; result: ClientSetup };
  close_app: { args: { url: string }; result: null };
  compatibility: { args: { toolset: ToolsetId; tool: Tool }; result: Array<LintVerdict> };
  /** `before` is the schema's text up to the cursor. */
  complete_schema: { args: { before: string }; result: SchemaCompletions };
  create_toolset: { args: { name: string; platform: PlatformId; auth: Auth | null; preset: Preset | null }; result: ToolsetId };
  curl: { args: { request: RedactedRequest }; result: string };
  delete_case: { args: { tool: ToolId; uid: string }; result: null };
  delete_incoming: { args: { toolset: ToolsetId; only: RunId | null }; result: null };
  /** Its key goes with it. */
  delete_model: { args: { id: ModelId }; result: null };
  /** Moves them to Deleted. */
  delete_tools: { args: { ids: Array<ToolId> }; result: null };
  delete_toolset: { args: { id: ToolsetId }; result: null };
  delete_trial: { args: { toolset: ToolsetId; uid: string }; result: null };
  deleted_count: { args: { toolset: ToolsetId }; result: number };
  deleted_tools: { args: { toolset: ToolsetId | null }; result: Array<DeletedTool> };
  destroy_tools: { args: { ids: Array<ToolId> }; result: null };
  /** Forgets the new tool's draft and arguments, so that the next one is another tool. */
  discard_new_tool: { args: { toolset: ToolsetId }; result: null };
  disconnect: { args: { toolset: ToolsetId }; result: null };
  /** A token or key that is not given is the one that `toolset` keeps for this URL. */
  download: { args: { url: Secret; token: Secret | null; toolset: ToolsetId | null }; result: Downloaded };
  duplicate_tool: { args: { id: ToolId; unsaved: OpenForm | null }; result: ToolId };
  edit_parameters: { args: { toolset: Toolset; tool: ToolParameters; saved: ToolParameters; edit: TableEdit }; result: EditedParameters };
  /** `request` is raw HTTP or a curl command. Nothing of it is stored. */
  examine_signature: { args: { toolset: ToolsetId; tool: ToolId | null; destination: Destination; request: string; reply: string | null; choices: { [key in LessonSubject]?: string | null } }; result: SignatureExamination };
  example_arguments: { args: { schema: JsonText }; result: ExampleArguments };
  export_choices: { args: Record<string, never>; result: Array<ExportChoice> };
  /** `language` words the labels of a sheet. */
  export_text: { args: { toolset: ToolsetId; format: Format; yaml: boolean; language: Language }; result: string };
  fast_forward: { args: { id: RunId }; result: Run };
  /** The reply's fields, with the items of each list merged. */
  field_rows: { args: { id: number; reply: ReplyFields; folds: Folds; first: number; count: number }; result: TreePage<FieldRow> | null };
  /** By node, for all of `field_rows`. */
  field_tokens: { args: { id: number }; result: Array<number> };
  find_field: { args: { id: number; folds: Folds; query: string; number: number }; result: TreeMatch | null };
  /** The match with this number, counted round from either end. */
  find_value: { args: { id: number; folds: Folds; query: string; number: number }; result: TreeMatch | null };
  /** Those of the first case that needs no capture, with the variables' values. */
  first_arguments: { args: { tool: ToolId; destination: Destination }; result: JsonText };
  fix_effects: { args: { toolset: ToolsetId; tool: Tool; fix: SchemaFix }; result: Array<FixEffect> };
  fix_schema: { args: { schema: JsonText; fix: SchemaFix }; result: FixedSchema };
  follow_arguments: { args: { typed: TypedArguments; toolset: Toolset; tool: ToolParameters }; result: TypedArguments };
  forget_source: { args: { toolset: ToolsetId; location: string }; result: null };
  /** What a tool's question starts from: the defaults of its form. */
  form_defaults: { args: { schema: JsonText }; result: Answer };
  format_json: { args: { text: JsonText }; result: JsonText };
  /** A fresh id, for an instance. */
  generate_id: { args: Record<string, never>; result: string };
  generate_secret: { args: Record<string, never>; result: string };
  handler_code: { args: { toolset: ToolsetId; draft: Tool; runtime: Runtime }; result: Handler };
  history: { args: { query: HistoryQuery }; result: Array<RunRow> };
  history_size: { args: Record<string, never>; result: HistorySize };
  /** Holds what the model would get of the text. Null if it is not a JSON object or list. */
  hold_kept: { args: { id: number; keep: Array<string> }; result: HeldText | null };
  /** Gives the engine a text that the page shows, until `release_texts`. The commands below take its id. */
  hold_text: { args: { text: string }; result: HeldText };
  /** For each report of `preview_import`, its rows' `tool_tokens` by key. */
  import_tokens: { args: { input: ImportInput; language: Language | null; options: ImportOptions }; result: Array<{ [key in string]: number }> };
  import_tools: { args: { input: ImportInput; language: Language | null; options: ImportOptions; pick: ImportPick | null }; result: Array<ImportReport> };
  incoming: { args: { toolset: ToolsetId }; result: Array<IncomingRow> };
  incoming_count: { args: { toolset: ToolsetId }; result: number };
  /** There is none where only a masked copy of the request is left. */
  incoming_lesson: { args: { id: RunId; choices: { [key in LessonSubject]?: string | null } }; result: IncomingLesson | null };
  incoming_request: { args: { id: RunId }; result: ShownIncoming };
  /** The text indented, if it is a JSON object or array. */
  indent_json: { args: { text: string }; result: string | null };
  infer_schema: { args: { example: JsonText }; result: JsonText };
  /** For completing a Drupal config's `tool_id`. */
  known_plugins: { args: Record<string, never>; result: Array<string> };
  /** A file that is not there is written. One that is there is read. */
  link_to_file: { args: { toolset: ToolsetId; path: string }; result: Linked };
  linked_file: { args: { toolset: ToolsetId }; result: LinkedFile | null };
  linked_files: { args: Record<string, never>; result: Array<LinkedFile> };
  list_trials: { args: { toolset: ToolsetId }; result: Array<OpenTrial> };
  /** For a toolset that is listening on this port already, it changes where requests are passed on to. */
  listen: { args: { toolset: ToolsetId; port: number; pass_to: Destination | null }; result: ListenerStatus };
  listeners: { args: Record<string, never>; result: Array<ListenerStatus> };
  locate_schema_findings: { args: { platform: PlatformId; schema: JsonText }; result: Array<LocatedFinding> };
  locate_violations: { args: { schema: JsonText; arguments: JsonText; in_case: boolean }; result: Array<LocatedFinding> };
  lost_secrets: { args: Record<string, never>; result: Array<LostSecret> };
  mark_recovery_key_saved: { args: Record<string, never>; result: null };
  merge_case_draft: { args: { base: Case; draft: Case; saved: Case; choices: { [key in string]: MergeSide } }; result: Merged<Case> };
  /** Edits that began on `base`, over a newer save. An open conflict keeps the edit, unless the save is stricter. */
  merge_tool_draft: { args: { base: Tool; draft: Tool; saved: Tool; choices: { [key in string]: MergeSide } }; result: Merged<Tool> };
  merge_toolset_draft: { args: { base: Toolset; draft: Toolset; saved: Toolset; choices: { [key in string]: MergeSide } }; result: Merged<Toolset> };
  model_key_state: { args: { id: ModelId }; result: SecretState };
  model_starting_points: { args: Record<string, never>; result: Array<StartingPoint> };
  model_view: { args: { toolset: ToolsetId }; result: ModelView };
  models: { args: Record<string, never>; result: Models };
  move_case: { args: { tool: ToolId; uid: string; to: number }; result: null };
  /** Each different `{{name}}` in a text. */
  names_in_text: { args: { text: string; json: boolean }; result: Array<NameSpelling> };
  /** A case to start editing from. Without arguments it has an example's. */
  new_case: { args: { tool: ToolId; arguments: JsonText | null }; result: Case };
  /** The id that the new tool's calls are filed under, once it has made one. */
  new_tool_id: { args: { toolset: ToolsetId }; result: ToolId | null };
  /** Drafts, remembered arguments and preferences. */
  note: { args: { scope: NoteScope; key: string }; result: string | null };
  /** What this model's API makes the exporter change, or is expected to refuse. It sends nothing. */
  offer_findings: { args: { toolset: ToolsetId; model: ModelId; language: Language | null }; result: Array<Finding> };
  /** Reads the resource and serves it for a frame, until `close_app`. `tool` is the name of the one that was called. */
  open_app: { args: { toolset: ToolsetId; destination: Destination; uri: string; tool: string | null }; result: OpenApp };
  /** The name that is being typed, from the text on each side of the cursor. */
  open_name: { args: { before: string; after: string; json: boolean }; result: OpenName | null };
  /** Makes the file's toolset, or links the one that has its name. */
  open_toolset_file: { args: { path: string }; result: Linked };
  /** Where a listener on this port would pass requests to the tools' own URLs, if anywhere. */
  own_handler: { args: { toolset: ToolsetId; port: number }; result: string | null };
  parameter_table: { args: { toolset: Toolset; tool: ToolParameters }; result: ParameterTable };
  paste_request: { args: { toolset: ToolsetId; text: string; pass_to: Destination | null }; result: Run };
  /** The value of an argument that sends this file. */
  pick_file: { args: { path: string }; result: string };
  /** The schema as the model gets it on this platform, which is what the argument form is built from. */
  platform_schema: { args: { toolset: Toolset; tool: ToolParameters }; result: JsonText };
  platforms: { args: Record<string, never>; result: Array<ShownProfile> };
  preview_backup: { args: { path: string; passphrase: Secret }; result: BackupPreview };
  preview_bulk: { args: { toolset: ToolsetId; ids: Array<ToolId>; change: BulkChange }; result: BulkPreview };
  preview_envelope: { args: { id: ToolsetId; toolset: Toolset; reply: SampleReply }; result: EnvelopePreview };
  preview_export: { args: { toolset: ToolsetId; format: Format; yaml: boolean }; result: ExportPreview };
  /** `language` is that of the file's texts. Without it, Cyrillic ones count as Russian. */
  preview_import: { args: { input: ImportInput; language: Language | null; options: ImportOptions }; result: Array<ImportReport> };
  /** Of the saved settings. */
  program_status: { args: { toolset: ToolsetId }; result: ProgramStatus };
  /** Sets or changes the passphrase. Without one, the vault moves to the keyring. */
  protect_vault: { args: { passphrase: Secret | null }; result: null };
  queue: { args: Record<string, never>; result: Array<DeliveryRow> };
  read_app: { args: { toolset: ToolsetId; destination: Destination; uri: string }; result: AppResource };
  read_command: { args: { line: string }; result: ReadCommand };
  recipe_editor: { args: { toolset: Toolset }; result: RecipeEditor };
  /** Ends the session, if there is one, and opens another. */
  reconnect: { args: { toolset: ToolsetId; destination: Destination }; result: null };
  recover_vault: { args: { recovery_key: Secret; passphrase: Secret | null }; result: Array<LostSecret> };
  recovery_key: { args: Record<string, never>; result: string };
  release_texts: { args: { ids: Array<number> }; result: null };
  remove_certificates: { args: { name: string }; result: null };
  /** For Edit and send. It fails if a tool has been deleted. */
  reopen_run: { args: { id: RunId }; result: Reopened };
  reopen_source: { args: { toolset: ToolsetId; location: string }; result: ReopenedSource };
  resources_for_app: { args: { toolset: ToolsetId; destination: Destination; request: ResourceRequest }; result: JsonText };
  restore_backup: { args: { path: string; passphrase: Secret; clash: NameClash }; result: Restored };
  restore_trial: { args: { toolset: ToolsetId; uid: string }; result: null };
  restore_version: { args: { id: ToolId; version: number; current_version: number | null }; result: number };
  retry_now: { args: { id: RunId }; result: Run };
  /** Where a call would go and whose secret it would use. Of the form's secrets it needs no value, only that there is one. */
  route: { args: { form: OpenForm; destination: Destination }; result: Route };
  run: { args: { id: RunId }; result: StoredRun };
  /** With a form, that tool's cases; otherwise the whole toolset's. */
  run_cases: { args: { request: CasesRequest }; result: CasesReport };
  /** Asks first if the run is large. Results are stored before each notice of progress. */
  run_trials: { args: { toolset: ToolsetId; model: ModelId; only: Array<string> | null; runs: number; languages: Array<Language> }; result: TrialsEnd };
  said_by_app: { args: { toolset: ToolsetId; said: Array<Said> }; result: Array<string> };
  save_case: { args: { tool: ToolId; replaces: Case | null; case: Case }; result: null };
  save_export: { args: { toolset: ToolsetId; format: Format; yaml: boolean; language: Language; path: string }; result: null };
  save_handler: { args: { path: string; code: string }; result: null };
  save_model: { args: { form: ModelForm }; result: ModelId };
  save_texts: { args: { edits: Array<TextEdit> }; result: null };
  save_tool: { args: { save: ToolSave }; result: SavedTool };
  save_toolset: { args: { id: ToolsetId; version: number | null; toolset: Toolset; secrets: Array<SecretEdit> }; result: SavedToolset };
  /** `replaces` is the trial as it was opened. Without it the trial is new, unless the toolset has the very same. */
  save_trial: { args: { toolset: ToolsetId; replaces: Trial | null; trial: Trial }; result: Trial };
  /** How far that search looks. */
  search_reach: { args: { search: string }; result: Message | null };
  /** The secrets that are set for the toolset, its environments and one tool. */
  secret_states: { args: { toolset: ToolsetId; tool: ToolId | null }; result: Array<SecretStatus> };
  seen_tool: { args: { toolset: ToolsetId; id: ToolId }; result: SeenTool };
  /** A queued mode returns after its first attempt: read the rest with `run`. The caller releases the run's `held`. */
  send: { args: { request: SendRequest }; result: Run };
  send_again: { args: { id: RunId }; result: Run };
  /** Sends the calls of that step which have not been sent, and gives the model their results. After an error, read `tried`. */
  send_choice: { args: { id: TryId; step: number; destination: Destination }; result: Tried };
  /** The run is an incoming one, unless only a masked request was left to rebuild the calls from. */
  send_incoming_again: { args: { id: RunId; destination: Destination }; result: Run };
  served_tools: { args: { toolset: ToolsetId }; result: ServedTools };
  /** The latest of what the server has said in that session, between calls too. */
  session_log: { args: { toolset: ToolsetId }; result: Array<ServerLine> };
  /** The session that is kept with the toolset's MCP server. It sends nothing. */
  session_status: { args: { toolset: ToolsetId; destination: Destination }; result: SessionStatus };
  set_enabled: { args: { ids: Array<ToolId>; enabled: boolean }; result: null };
  set_history_limit: { args: { bytes: number | null }; result: null };
  set_model_key: { args: { id: ModelId; key: Secret }; result: null };
  set_note: { args: { scope: NoteScope; key: string; value: string | null }; result: null };
  /** Opens the browser where the grant needs it. The note `oauth-waiting` has the URL. */
  sign_in: { args: { of: TokenOwner; scopes: Array<string> | null }; result: SignInReport };
  sign_out: { args: { of: TokenOwner }; result: boolean };
  /** Starts the loopback endpoint, and adds the sample toolsets if they are not there. */
  start_demo: { args: Record<string, never>; result: Demo };
  /** Gives the folder that the old vault was moved to. */
  start_over: { args: Record<string, never>; result: string };
  /** Those of a reopened call's `hidden` that have not been entered again. */
  still_hidden: { args: { arguments: JsonText; hidden: Array<string> }; result: Array<string> };
  stop_listening: { args: { toolset: ToolsetId }; result: null };
  sync: { args: { toolset: ToolsetId; destination: Destination; mode: SyncMode; decisions: SyncDecisions | null }; result: SyncReport };
  sync_state: { args: { toolset: ToolsetId }; result: SyncState };
  /** Its first `characters`, or all. Null if it cannot be indented. */
  text_part: { args: { id: number; indented: boolean; characters: number | null }; result: TextPart | null };
  /** Of a held text. */
  text_tokens: { args: { id: number }; result: number };
  tick_field: { args: { id: number; reply: ReplyFields; node: number; kept: boolean }; result: ReplyFields };
  token_status: { args: { of: TokenOwner }; result: TokenStatus };
  tool: { args: { id: ToolId }; result: StoredTool };
  tool_badges: { args: { toolset: ToolsetId; ids: Array<ToolId> }; result: Array<ToolBadges> };
  tool_texts: { args: { toolset: ToolsetId }; result: Array<TextRow> };
  /** 0 if the model does not get the tool, and null while its schema cannot be read. */
  tool_tokens: { args: { toolset: ToolsetId; tool: Tool }; result: number | null };
  tool_versions: { args: { id: ToolId }; result: Array<ToolVersion> };
  tools: { args: { toolset: ToolsetId; search: string; offset: number; limit: number }; result: ToolPage };
  tools_with_note: { args: { toolset: ToolsetId; key: string }; result: Array<ToolId> };
  toolset: { args: { id: ToolsetId }; result: ShownToolset };
  /** What lint says of the saved tools together. With a `tool`, only what names that one. */
  toolset_advice: { args: { toolset: ToolsetId; tool: ToolId | null }; result: Array<Advice> };
  toolset_cost: { args: { toolset: ToolsetId; language: Language | null }; result: ToolsetCost };
  toolset_sources: { args: { toolset: ToolsetId }; result: Array<ToolsetSource> };
  toolsets: { args: Record<string, never>; result: Array<ToolsetRow> };
  trend: { args: { tool: ToolId }; result: Trend };
  /** Every saved trial, with this model's latest results. No language is the one that the platform's model reads. */
  trial_results: { args: { toolset: ToolsetId; model: ModelId | null; language: Language | null }; result: TrialResults };
  trial_run: { args: { toolset: ToolsetId; model: ModelId; language: Language | null; trial: string; index: number }; result: OpenedRun };
  tried: { args: { id: TryId }; result: Tried };
  /** Calls no tool. With no `language`, the descriptions are those that the platform's model reads. */
  try_prompt: { args: { toolset: ToolsetId; model: ModelId; prompt: string; system: string; language: Language | null }; result: TryOutcome };
  /** Gives their names, which get a number where another tool has taken them. */
  undelete_tools: { args: { ids: Array<ToolId> }; result: Array<string> };
  unlink_file: { args: { toolset: ToolsetId }; result: null };
  /** Opens the vault with a passphrase, or creates it behind one. */
  unlock_vault: { args: { passphrase: Secret }; result: null };
  /** Those that nothing saved uses now: one tool's, or else the toolset's and its environments'. */
  unused_secrets: { args: { toolset: ToolsetId; tool: ToolId | null }; result: Array<UnusedSecret> };
  value_detail: { args: { id: number; node: number }; result: ValueDetail | null };
  /** Null if the text has no tree. */
  value_rows: { args: { id: number; folds: Folds; first: number; count: number }; result: TreePage<ValueRow> | null };
  /** By node, for those of `value_rows`. */
  value_tokens: { args: { id: number; nodes: Array<number> }; result: { [key in number]: number } };
  /** The names that fields can use at this destination. `settings` is their form, if it has unsaved edits. In a case, a capture wins over a variable of its name. */
  variables: { args: { toolset: ToolsetId; settings: Toolset | null; destination: Destination; in_case: boolean }; result: Array<VariableInScope> };
  /** Opens the vault if that needs no question. Running it again is Retry. */
  vault_state: { args: Record<string, never>; result: VaultState };
  vault_status: { args: Record<string, never>; result: VaultStatus };
  /** What restoring that version would change. */
  version_changes: { args: { id: ToolId; version: number }; result: Array<DiffLine> };
  /** What a string says, or any other value as it is written. */
  whole_value: { args: { id: number; node: number }; result: string };
  withdraw_consent: { args: { toolset: ToolsetId }; result: boolean };
  write_command: { args: { command: Array<string> }; result: WrittenCommand };
};

/**
 * What a request has taught. Whatever it says nothing about is absent, and stays as the toolset has it.
 */
export type Adoption = { signing: Recipe | null, auth: Auth | null, envelope: LearnedEnvelope | null, envelope_variant: string | null, ids: { [key in string]: string }, 
/**
 * It is stored for signing and the platform sends it, or the reverse. It moves to the kind that `auth` uses.
 */
misfiled_secret: SecretSlot | null, };

export type Advice = { finding: Finding, 
/**
 * Those that it names.
 */
tools: Array<[ToolId, string]>, };

export type Algorithm = "hmac-sha256" | "hmac-sha384" | "hmac-sha512" | "hmac-sha1";

export type Answer = { "action": "accept", content: JsonText | null, } | { "action": "decline" } | { "action": "cancel" };

/**
 * The tool's MCP App, and who may call the tool.
 */
export type AppLink = { 
/**
 * A `ui://` URI, or empty.
 */
resource_uri: string, visible_to_model: boolean, visible_to_app: boolean, };

export type AppResource = { uri: string, 
/**
 * Empty when the reply had none.
 */
html: string, 
/**
 * The `Content-Security-Policy` that it is served with.
 */
policy: string, 
/**
 * The declared domains that the policy allows.
 */
origins: Array<string>, 
/**
 * It asks for the one permission that is granted.
 */
writes_clipboard: boolean, prefers_border: boolean, 
/**
 * With an error among them, a platform would not show the app, and neither does Tooldesk.
 */
findings: Array<Finding>, };

export type Approval = { 
/**
 * The names of those that need it.
 */
tools: string, 
/**
 * All that a yes would send: several for a batch, or for a tool's cases.
 */
calls: Array<PlannedCall>, };

export type ArgumentChange = { "typed": string } | { "json": JsonText } | "empty" | "not_sent" | "variant";

export type ArgumentChoice = { label: string, json: JsonText, };

export type ArgumentControl = "text" | "file" | "number" | "choice" | "object" | "array" | "json";

export type ArgumentEdit = { pointer: string, change: ArgumentChange, };

export type ArgumentField = { pointer: string, 
/**
 * A property's name, or an item's number from 1.
 */
name: string, is_item: boolean, description: string, kind: ValueKind, control: ArgumentControl, required: boolean, nullable: boolean, state: ArgumentState, 
/**
 * What its input shows. For a choice, that is the value's JSON.
 */
text: string, 
/**
 * The file that it holds, whose content is not shown.
 */
file: FileSummary | null, 
/**
 * The schema's default, as its input would show it.
 */
default: string, choices: Array<ArgumentChoice>, 
/**
 * A union's variants. Empty where there is only one.
 */
variants: Array<string>, variant: number, 
/**
 * An object's properties, or an array's items followed by a place for one more.
 */
children: Array<ArgumentField>, };

export type ArgumentForm = { root: ArgumentField, violations: Array<Finding>, };

/**
 * One line of the form's table of arguments.
 */
export type ArgumentPlace = { argument: string, placement: Placement, 
/**
 * Where it goes when it is not listed.
 */
default_place: HttpPlace, style: HttpStyle, explode: boolean, 
/**
 * The styles on offer. Empty where none is needed: for a plain value, or in a JSON body.
 */
styles: Array<HttpStyle>, 
/**
 * A made-up value of its type, written in its style.
 */
sample: string, };

export type ArgumentState = "not_sent" | "null" | "empty" | "filled";

export type Arrival = "listener" | "pasted" | "sent_again";

/**
 * How a request proves who sent it. The secret itself is stored apart.
 */
export type Auth = { "type": "none" } | { "type": "bearer" } | { "type": "basic", username: string, } | { "type": "api_key_header", name: string, } | { "type": "api_key_query", name: string, } | { "type": "signature" } | { "type": "oauth2" } & OAuth;

/**
 * What a request's signature or key shows.
 */
export type AuthCheck = "not_asked" | "absent" | "no_secret" | "secret_unusable" | "wrong" | "previous" | "verified";

export type Backoff = "fixed" | "exponential";

export type BackupContents = { 
/**
 * Their names.
 */
toolsets: Array<string>, 
/**
 * Their labels.
 */
models: Array<string>, tools: number, secrets: number, 
/**
 * Secrets that were unreadable when the backup was made, and are only marked in it.
 */
lost_secrets: number, runs: number, records: number, };

export type BackupPreview = { contents: BackupContents, 
/**
 * Its toolsets whose names this vault already has.
 */
clashes: Array<string>, };

/**
 * The kind of source that a vendor's rule rests on.
 */
export type Basis = "docs" | "sdk" | "reported";

/**
 * One text in both languages. A missing version is empty.
 */
export type Bilingual = { en: string, ru: string, };

export type Block = { "type": "text", text: string, } | { "type": "image", mime_type: string, base64: string, } | { "type": "structured", json: JsonText, } | { "type": "other", json: JsonText, };

export type BodyKind = "none" | "json" | "form" | "text" | "multipart" | "binary";

/**
 * What is absent stays as each tool has it.
 */
export type BulkChange = { 
/**
 * `{name}` stands for each tool's system name.
 */
url?: string, mode?: Mode, timeout_s?: number, retry?: RetryWindow, 
/**
 * Turns each parameter that is not a string, number or boolean into JSON in a string.
 */
json_in_string?: boolean, };

/**
 * What a change would do to the selected tools.
 */
export type BulkPreview = { 
/**
 * The first tool's URL after the change.
 */
first_url: string, 
/**
 * How many have a parameter that the platform cannot hold.
 */
with_complex_parameters: number, };

export type Call = { 
/**
 * The platform's id for it: `invocationId`, `event_id` or `tool_call_id`.
 */
id: string, tool: string, arguments: JsonText, result: CallResult | null, };

export type CallRequest = { 
/**
 * `None` for a new tool that is not saved yet.
 */
tool: ToolId | null, 
/**
 * The form as it stands, which is called instead of the saved tool.
 */
draft: Tool | null, arguments: JsonText, };

export type CallResult = { ok: boolean, 
/**
 * `None` when the model reads nothing, as with a background operation.
 */
model_text: string | null, 
/**
 * The result's parts, on platforms whose results have parts.
 */
blocks: Array<Block>, 
/**
 * The result's `_meta`, which an app gets and the model does not.
 */
meta?: JsonText, };

export type CapturedValue = { name: string, 
/**
 * The start of its JSON, masked.
 */
value: string, };

/**
 * Named arguments for a tool, with what to expect.
 */
export type Case = { 
/**
 * Its id in the vault. Files do not have it.
 */
uid: string, name: string, arguments: JsonText, 
/**
 * Off, the case sends arguments that the schema refuses.
 */
validate: boolean, 
/**
 * The instance's `uid`. A file has its `id` here.
 */
instance: string | null, expect: Expect, 
/**
 * JSON pointers into the result, by the names that other cases know their values by.
 */
capture: { [key in string]: string }, };

export type CaseReport = { tool: string, tool_id: ToolId | null, uid: string, name: string, result: Grade, 
/**
 * Why it failed or was skipped.
 */
reasons: Array<Message>, 
/**
 * About names that stayed text.
 */
warnings: Array<Message>, status: number | null, duration_ms: number | null, unreachable: boolean, 
/**
 * The start of what the model read, if the case failed.
 */
model_text: string | null, 
/**
 * The start of a failed case's reply, if it says what the model did not read.
 */
reply_text: string | null, 
/**
 * What was expected is removed, and what came is added.
 */
diff: Array<DiffLine>, captured: Array<CapturedValue>, 
/**
 * It is in the run only because another case needs what it captures.
 */
pulled_in: boolean, 
/**
 * The captured name for want of which it was skipped.
 */
lacks: string | null, 
/**
 * Where history keeps the whole call.
 */
run: RunId | null, };

export type CaseResult = { tool: string, tool_id: ToolId | null, uid: string, name: string, 
/**
 * It is another tool's, and captures what one of these needs.
 */
pulled_in: boolean, 
/**
 * Only while it is current.
 */
report: CaseReport | null, 
/**
 * It was run, but the case, its tool, its destination, a secret or a case that it needs has changed since.
 */
outdated: boolean, };

export type CaseResults = { 
/**
 * Every case that there is now, in order.
 */
cases: Array<CaseResult>, 
/**
 * Of the current results.
 */
summary: Tally, duration_ms: number, outdated: number, 
/**
 * What would stop a run: a cycle, or a name that several cases capture.
 */
problems: Array<Finding>, };

export type CasesReport = { ok: boolean, toolset: string, summary: Tally, duration_ms: number, cases: Array<CaseReport>, };

export type CasesRequest = { toolset: ToolsetId, form: OpenForm | null, 
/**
 * One case's `uid`.
 */
only: string | null, destination: Destination, jobs: number, fast_forward: boolean, };

export type CertificateFile = { name: string, certificates: number, };

export type ChangeDirection = "better" | "worse" | "same";

/**
 * What a checkup would do.
 */
export type CheckupPlan = { url: string, calls: number, 
/**
 * It asks before it sends.
 */
asks: boolean, 
/**
 * The platform retries this tool, which a checkup plays only when it is fast-forwarded.
 */
retries: boolean, probes: Array<PlannedProbe>, 
/**
 * What the schema says against the arguments. With any, there are no probes.
 */
violations: Array<Finding>, };

export type CheckupReport = { 
/**
 * No probe failed.
 */
ok: boolean, tool: string, url: string, 
/**
 * The correct call got no reply.
 */
unreachable: boolean, summary: Tally, probes: Array<ProbeReport>, findings: Array<Finding>, };

export type ChosenCall = { 
/**
 * Absent if the model was given no such tool.
 */
tool: OfferedTool | null, 
/**
 * The tool's own name, or else the one that the model made up.
 */
name: string, 
/**
 * Under the tool's own names. If they are not a JSON object, this is what the model wrote.
 */
arguments: JsonText, 
/**
 * None, if the tool exists and takes the arguments. A call that has any is never sent.
 */
problems: Array<Finding>, };

export type ClientSetup = { 
/**
 * With a port: what the user runs in a terminal.
 */
command: string | null, 
/**
 * Absent if the client reaches no local server over HTTP.
 */
configuration: string | null, is_json: boolean, findings: Array<Finding>, };

export type Confusion = { expected: DescribedTool | null, chosen: DescribedTool | null, count: number, 
/**
 * The judged runs of the trials that expect it.
 */
of: number, message: Message, };

/**
 * One tool's values in the order of a console's form.
 */
export type ConsoleSheet = { tool: string, rows: Array<SheetRow>, };

/**
 * Why a value is taken for a credential.
 */
export type CredentialReason = "place" | "variable" | "name" | "jwt" | "known_key" | "random" | "holds" | "placeholder";

export type CredentialRuling = "secret" | "ordinary";

export type DeletedTool = { id: ToolId, toolset: ToolsetId, toolset_name: string, name: string, 
/**
 * For a tool with no title, the start of its description.
 */
title: Bilingual, deleted_at: number, 
/**
 * Absent in a linked toolset, since another branch of its file may have the tool.
 */
expires_at: number | null, cases: number, secrets: number, };

export type DeliveryRow = { run: RunId, toolset: ToolsetId, tool: ToolId, due_at: number | null, saved_at: number, };

/**
 * The tool to try first.
 */
export type Demo = { origin: string, toolset: ToolsetId, tool: ToolId | null, };

export type DescribedTool = { id: ToolId | null, name: string, 
/**
 * As the model reads it now.
 */
description: string, 
/**
 * In the other language, where that differs.
 */
other_description: string | null, };

/**
 * Where calls go.
 */
export type Destination = { "type": "own" } | { "type": "environment", id: string, 
/**
 * As it was when it was chosen, for showing only.
 */
name: string, } | { "type": "origin", origin: string, };

export type DiffKind = "same" | "added" | "removed";

export type DiffLine = { kind: DiffKind, text: string, };

export type Downloaded = { 
/**
 * For `ImportInput::Download`.
 */
id: string, 
/**
 * The URL, with its keys hidden.
 */
location: string, has_token: boolean, };

export type DrupalConfig = { 
/**
 * The Tool API plugin that the config points at.
 */
tool_id: string, 
/**
 * The imported file's keys that Tooldesk does not edit, written back on export.
 */
other_keys: JsonText | null, };

export type EditedArguments = { text: JsonText, view: ArgumentForm, };

/**
 * A tool's schema and request after an edit of its table of parameters, and how to draw the table.
 */
export type EditedParameters = { tool: ToolParameters, notice: Message | null, view: ParameterTable, };

/**
 * A tool's question to the user.
 */
export type Elicitation = { tool: string, message: string, 
/**
 * Without one it is a plain confirmation.
 */
schema: JsonText | null, };

export type Encoding = "hex" | "hex-upper" | "base64" | "base64-url";

/**
 * How a webhook platform wraps a call, and how it reads the reply. The toolset's recipe says how it signs.
 */
export type Envelope = { 
/**
 * JSON whose strings may hold placeholders.
 */
body: JsonText, 
/**
 * Points at what the model reads. Empty for the whole reply, or the whole row.
 */
result: string, 
/**
 * Points at an error's text. Where that is set, and not null or false, the call failed and the model reads it.
 */
error: string, 
/**
 * Points at a flag. Where that is true, the call failed and the model reads `result`.
 */
failed: string, 
/**
 * The reply has a row for each call, and the three pointers above are read inside it.
 */
rows: EnvelopeRows | null, 
/**
 * The statuses that count as an answer. Empty for any 2xx.
 */
success: Array<number>, retry: EnvelopeRetry, 
/**
 * The model reads no more than this of a result.
 */
max_characters: number | null, escapes: Escapes, content_type: string, 
/**
 * The form of `{id}`.
 */
id_form: IdForm, };

export type EnvelopeId = { 
/**
 * Its key in the toolset's `ids`.
 */
key: string, kind: IdKind, 
/**
 * Sent only when set, and empty in a new toolset.
 */
optional: boolean, 
/**
 * It names the customer, so a handler should check it.
 */
tenant: boolean, };

export type EnvelopePreview = { 
/**
 * The toolset's own, or else the one that it starts from.
 */
envelope: Envelope, placeholders: Array<string>, 
/**
 * The ids that the body sends.
 */
id_keys: Array<string>, call: SampleCall | null, 
/**
 * Why there is no call.
 */
problem: Problem | null, };

/**
 * What follows a network failure, a timeout or a status outside 2xx.
 */
export type EnvelopeRetry = { 
/**
 * The pause before each further attempt.
 */
waits_s: Array<number>, 
/**
 * Only these are retried. Empty for all.
 */
statuses: Array<Statuses>, except: Array<Statuses>, };

export type EnvelopeRows = { 
/**
 * Points at the list. Empty where the reply is the list.
 */
list: string, 
/**
 * Points at the call's id inside a row.
 */
id: string, };

export type Environment = { name: string, 
/**
 * A file has it only where it is not the name.
 */
id: string, 
/**
 * Replaces the scheme, host and port of a tool's URL.
 */
origin: string, 
/**
 * In place of `origin`: it stands in for the toolset's base URL, path and all.
 */
base_url: string, 
/**
 * They win over the toolset's.
 */
variables: { [key in string]: JsonText }, };

/**
 * Which characters the body's strings escape.
 */
export type Escapes = "minimal" | "ascii" | "dotnet";

export type ExampleArguments = { arguments: JsonText, 
/**
 * The schema accepts them.
 */
complete: boolean, };

/**
 * One HTTP request, or one message to a program, and what came of it.
 */
export type Exchange = { started_at: number, request: RedactedRequest, signature: SignatureTrace | null, outcome: Outcome, timings: Timings, };

export type Execution = { mode: Mode, timeout_s: number, retry: RetryWindow, };

export type Expect = { ok: boolean, status: number | null, 
/**
 * Text that the model must read.
 */
contains: string | null, 
/**
 * Values by JSON pointer.
 */
json: { [key in string]: JsonText }, 
/**
 * A JSON Schema for the result.
 */
schema: JsonText | null, max_ms: number | null, };

export type ExpectedTool = { 
/**
 * Absent in a file, and while no tool has had the name.
 */
id: ToolId | null, 
/**
 * Its system name now, or the last that it had.
 */
name: string, };

export type ExportChoice = { format: Format, offers_yaml: boolean, };

export type ExportPreview = { tools: number, findings: Array<Finding>, 
/**
 * The start of the text, unless the export is sheets.
 */
text: string, is_cut: boolean, sheets: Array<ConsoleSheet> | null, 
/**
 * A name for the file. Without one, the export is several files and needs a folder.
 */
file_name: string | null, };

export type FailedStep = "refused" | "dns" | "connect" | "tls" | "timeout" | "transfer" | "too_large" | "decoding";

/**
 * Why there is no reply.
 */
export type Failure = { step: FailedStep, message: Message, };

/**
 * One field in which the two sides differ.
 */
export type FieldChange = { 
/**
 * Stands for the field with these two values, so that an answer never applies to others. Questions only.
 */
key: string, 
/**
 * The model's field, as `description` or `input_schema`.
 */
field: string, 
/**
 * Where in that field, by the names that the user knows: `ru`, `gift_note.description`, `fixed.X-Tenant`.
 */
item: string, kind: FieldChangeKind, 
/**
 * A text as it is, anything else as JSON. Absent where that side lacks it.
 */
mine: string | null, theirs: string | null, 
/**
 * The side that the result has.
 */
side: MergeSide, 
/**
 * It is a question that the user has not answered.
 */
open: boolean, };

export type FieldChangeKind = "added" | "removed" | "changed" | "kept" | "conflict" | "loosens";

export type FieldRow = { line: TreeLine, 
/**
 * `None` stands for every member of an object that has too many to list.
 */
key: string | null, value: Glimpse, pointer: string, 
/**
 * How many objects have it, and of how many, unless all do.
 */
share: [number, number] | null, tick: Tick, };

/**
 * What a form shows in place of a file's content.
 */
export type FileSummary = { name: string, media_type: string, size: number, };

/**
 * Something worth knowing about a tool or a call. It never stops the work by itself.
 */
export type Finding = { severity: Severity, message: Message, 
/**
 * The form field, as a dotted path into the model: `url`, `title.ru`, `input_schema`, `ids.org_id`.
 */
field: string | null, 
/**
 * A JSON pointer into that field's JSON.
 */
pointer: string | null, tool: string | null, 
/**
 * The lint target.
 */
target: string | null, 
/**
 * For a vendor's rule.
 */
basis?: Basis, };

/**
 * The first thing to know about a request.
 */
export type Fit = "not_call" | "wrong_signature" | "wrong_key" | "unknown_tool" | "differs" | "bad_arguments" | "unverified" | "matches";

/**
 * A verdict that a fix for another target changes.
 */
export type FixEffect = { 
/**
 * The name of a target, or of the toolset's platform.
 */
target: string, label: string, before: LintStanding, after: LintStanding, };

export type FixedSchema = { schema: JsonText, diff: Array<DiffLine>, };

export type FixedValue = { 
/**
 * Its id in the vault. Files do not have it.
 */
uid: string, place: HttpPlace, 
/**
 * In a JSON body it may be a pointer, as `/login/password`.
 */
name: string, 
/**
 * `None` when the value is a protected value, stored under `uid`.
 */
value: string | null, 
/**
 * The value is JSON text, as a number's is, and not a string. Files have the value itself.
 */
json?: boolean, 
/**
 * Nothing is sent in its place: no value, no argument, and no value of the toolset's.
 */
omit?: boolean, };

export type Folds = { 
/**
 * Whether nodes start closed.
 */
closed: boolean, 
/**
 * The nodes that are the other way.
 */
toggled: Array<number>, };

export type FormStep = { "edit": ArgumentEdit } | "seed";

export type Format = "tooldesk" | "openai" | "openai-responses" | "openai-strict" | "anthropic" | "anthropic-strict" | "gemini" | "mcp" | "mcp-config" | "bedrock" | "n8n" | "vapi" | "retell" | "elevenlabs" | "agentblit" | "senler" | "drupal" | "openapi" | "postman" | "har" | "capture" | "http-file" | "curl" | "bridgemcp-console" | "senler-console";

export type FoundCredential = { 
/**
 * The tools that have it. There are none for one that the settings hold.
 */
tools: Array<string>, 
/**
 * What a ruling knows it by, as `query:sig`.
 */
key: string, spot: ValueSpot, name: string, shown: string, 
/**
 * Why it was taken for a credential, before any ruling.
 */
reason: CredentialReason | null, ruling: CredentialRuling | null, fate: ValueFate, };

/**
 * A value in a line. Numbers are text, so they keep their digits.
 */
export type Glimpse = { kind: "object" | "array" | "string" | "number" | "boolean" | "null", 
/**
 * The start of a scalar, as JSON.
 */
text: string, 
/**
 * An object's members or a list's items.
 */
count: number, };

/**
 * How a probe or a case came out, from the best to the worst.
 */
export type Grade = "skip" | "pass" | "warn" | "fail";

export type Grant = "client_credentials" | "authorization_code" | "password";

export type Handler = { file_name: string, 
/**
 * The shell line that starts it.
 */
command: string, code: string, 
/**
 * What its user should know.
 */
findings: Array<Finding>, };

export type Header = { name: string, value: string, };

export type HealthCheck = { id: HealthTopic, result: HealthResult, message: Message, };

export type HealthResult = "pass" | "warn" | "fail";

export type HealthTopic = "keyring" | "vault" | "integrity" | "files" | "secrets" | "orphans" | "recovery" | "linked_files" | "proxy" | "certificates";

/**
 * A masked text that stays in the engine, which gives the window the part that it shows.
 */
export type HeldText = { id: number, bytes: number, characters: number, };

export type Hints = { read_only: boolean | null, destructive: boolean | null, idempotent: boolean | null, open_world: boolean | null, };

export type HistoryQuery = { toolset: ToolsetId | null, tool: ToolId | null, search: string, failed_only: boolean, 
/**
 * The last run of the page before.
 */
before: RunId | null, limit: number, };

export type HistorySize = { runs: number, 
/**
 * On disk, with the search index.
 */
bytes: number, 
/**
 * Past it, the oldest runs are dropped.
 */
limit_bytes: number | null, };

/**
 * How a plain HTTP tool turns its arguments into a request.
 */
export type HttpBinding = { method: string, body: BodyKind, 
/**
 * A call that gives none of the body's members sends no body, instead of an empty one.
 */
optional_body?: boolean, 
/**
 * Where arguments go. One that is not listed goes to its `{name}` in the URL, else the body, else the query.
 */
arguments?: { [key in string]: Placement }, 
/**
 * What every call sends and the model never sees. A parameter of the same place and name is withheld from it.
 */
fixed?: Array<FixedValue>, 
/**
 * Replaces the toolset's.
 */
auth?: Auth, };

export type HttpPlace = "path" | "query" | "header" | "cookie" | "body" | "whole_body" | "env";

/**
 * How a list or an object is written as text. The names are OpenAPI's.
 */
export type HttpStyle = "simple" | "label" | "matrix" | "form" | "spaceDelimited" | "pipeDelimited" | "tabDelimited" | "deepObject" | "cookie" | "json" | "file";

export type IdForm = "uuid" | "ulid" | "digits" | "number";

export type IdKind = "ulid" | "free" | "phone";

export type ImportChange = "new" | "restored" | "changed" | "unchanged" | "left_out";

export type ImportInput = { "type": "paths", paths: Array<string>, } | { "type": "text", text: string, } | { "type": "download", id: string, };

export type ImportOptions = { 
/**
 * The toolset to make or update. Without it, each file names one.
 */
into: string | null, platform: PlatformId | null, 
/**
 * Moves the toolset's tools that the file does not have to Deleted. A toolset file is mirrored exactly.
 */
prune: boolean, 
/**
 * The file wins over the user's edits.
 */
theirs: boolean, 
/**
 * `into` is reading its own source again. Its other tools are none of the source's business, and if it is curated
 * the source's new ones wait to be picked.
 */
refresh?: boolean, 
/**
 * The user's say on which values are credentials. The input must have been loaded with it.
 */
credentials?: { [key in string]: CredentialRuling }, };

/**
 * What the user has decided, in a preview or on the command line.
 */
export type ImportPick = { 
/**
 * The preview's, if there was one.
 */
fingerprint: string | null, 
/**
 * For each report, the keys of the rows to take. Without it, all that were never left out.
 */
keys: Array<Array<string>> | null, 
/**
 * The tools that the preview said pruning would remove. No other is removed.
 */
absent: Array<string> | null, choices: { [key in string]: MergeSide }, };

export type ImportReport = { format: Format, 
/**
 * The language that the texts are taken to be in, unless the format says.
 */
language: Language | null, toolset: string, 
/**
 * Absent until the toolset exists.
 */
toolset_id: ToolsetId | null, platform: PlatformId, 
/**
 * How a stored toolset's settings change.
 */
settings_diff: Array<DiffLine>, settings: Array<FieldChange>, 
/**
 * Why the file may not be meant for this toolset. The import asks about it first.
 */
doubt: Message | null, 
/**
 * The user has left some of this source's tools out before, so its new ones are not picked for them.
 */
is_curated: boolean, is_refresh: boolean, 
/**
 * A stored toolset does not know this URL or file yet.
 */
is_new_location: boolean, 
/**
 * Set where the file is a client's configuration, which has no tools.
 */
server: ServerRow | null, tools: Array<ImportRow>, skipped: Array<SkippedEntry>, 
/**
 * Stored tools that the file does not have, which pruning removes.
 */
absent: Array<string>, 
/**
 * How many credentials in the file become secrets.
 */
secrets: number, 
/**
 * Each value that was taken for a credential, or that the user has called one.
 */
credentials: Array<FoundCredential>, findings: Array<Finding>, fingerprint: string, };

export type ImportRow = { 
/**
 * Its name in the file, made valid. A pick names it so.
 */
key: string, name: string, 
/**
 * Set where the toolset has the tool.
 */
id: ToolId | null, 
/**
 * Its title, or else the start of its description.
 */
summary: Bilingual, change: ImportChange, 
/**
 * The toolset has read this source before, and it did not have this tool then.
 */
is_new_in_source: boolean, renamed_from: string | null, tags: Array<string>, group: string, 
/**
 * The method and URL, on a platform where a tool has both.
 */
request: [string, string] | null, 
/**
 * Its arguments' names, and the whole request with `{name}` for each. Only a preview has these.
 */
arguments: Array<string>, outline: RedactedRequest | null, auth: Auth, secret: RowSecret | null, 
/**
 * The user has given the stored tool another name.
 */
has_own_name: boolean, 
/**
 * How many cases the stored tool has.
 */
cases: number, diff: Array<DiffLine>, fields: Array<FieldChange>, 
/**
 * What its request holds, credentials or not.
 */
values: Array<SeenValue>, findings: Array<Finding>, };

export type IncomingLesson = { lesson: Lesson, 
/**
 * With the places that it found.
 */
marks: IncomingMarks, };

/**
 * Both sides, with what Tooldesk read in them standing out.
 */
export type IncomingMarks = { headers: Array<string>, 
/**
 * Each is absent where the body is too long to lay out.
 */
request_body: Array<Stretch> | null, reply_body: Array<Stretch> | null, };

export type IncomingRow = { id: RunId, started_at: number, 
/**
 * One for each call: the name that its tool has now, or else the one in the request.
 */
tools: Array<string>, method: string, path: string, status: number | null, 
/**
 * It was passed on, and no answer came.
 */
unanswered: boolean, fit: Fit, arrival: Arrival, };

/**
 * One configured copy of a Senler tool.
 */
export type Instance = { 
/**
 * Its id in the vault. Files do not have it.
 */
uid: string, 
/**
 * What Senler sends as `tool_instance_id`. The user may change it.
 */
id: string, configuration: JsonText, 
/**
 * The keys of `private_data`. Their values are secrets.
 */
private_keys: Array<string>, };

/**
 * JSON as the user wrote it. It may be invalid until [`JsonText::parse`] has accepted it.
 */
export type JsonText = string;

/**
 * How much of the request is in the record as it came.
 */
export type Kept = "whole" | "path_and_body" | "part";

/**
 * How the secret's text becomes the key's bytes.
 */
export type KeyForm = "text" | "base64" | "hex";

export type Language = "en" | "ru";

export type LanguageComparison = { en: Score, ru: Score, message: Message, 
/**
 * Those with current, finished results in both.
 */
trials: Array<TrialLanguages>, };

export type LearnedEnvelope = { body: JsonText, content_type: string | null, escapes: Escapes, id_form: IdForm | null, reply: ReplyRules | null, };

export type LeftOutTool = { id: ToolId, name: string, reason: Message, };

/**
 * Of the request it holds names, and those values that an envelope may keep.
 */
export type Lesson = { title: Message, items: Array<LessonItem>, 
/**
 * What to do about a signature or a credential that was not proved.
 */
advice: Message | null, findings: Array<Finding>, 
/**
 * Adopting would change the toolset.
 */
adoptable: boolean, adoption: Adoption, };

export type LessonCandidate = { place: string | null, text: Message, };

/**
 * One line of a lesson.
 */
export type LessonItem = { subject: LessonSubject, label: Message, 
/**
 * Its argument `code`, as that of any message here, is drawn as code.
 */
text: Message, details: Array<Message>, standing: LessonStanding, reason: Message, 
/**
 * A JSON pointer into the request's body, or into the reply or its row.
 */
place: string | null, 
/**
 * What the user may choose, the likeliest first.
 */
candidates: Array<LessonCandidate>, };

export type LessonStanding = "proved" | "guessed" | "in_doubt";

export type LessonSubject = "signature" | "credential" | "envelope" | "variant" | "tool" | "arguments" | "id" | "time" | "ids" | "writing" | "rows" | "result" | "error";

export type Linked = { toolset: ToolsetId, name: string, file: LinkedFile, 
/**
 * The first says that the file is plain text.
 */
findings: Array<Finding>, };

export type LinkedFile = { toolset: ToolsetId, path: string, 
/**
 * Why the file is not in use. The toolset is then as the file last had it, and cannot be changed.
 */
problem: Message | null, waiting: Array<WaitingChange>, };

/**
 * From the best to the worst.
 */
export type LintStanding = "as_it_is" | "on_export" | "refused";

/**
 * A model vendor's API, or MCP, as a judge of tool definitions.
 */
export type LintTarget = "openai" | "openai-strict" | "anthropic" | "anthropic-strict" | "gemini" | "mcp";

export type LintVerdict = { 
/**
 * `None` for the toolset's own platform.
 */
target: LintTarget | null, label: string, standing: LintStanding, remarks: Array<Remark>, };

export type ListedModel = { model: Model, origin: string, 
/**
 * It is on this computer.
 */
is_local: boolean, has_key: boolean, warning: Finding | null, };

export type ListenerStatus = { toolset: ToolsetId | null, listening: boolean, port: number, address: string, pass_to: Destination | null, 
/**
 * What `pass_to` stands for now.
 */
origin: string | null, 
/**
 * Why it cannot pass requests on, or why it has stopped.
 */
problem: Problem | null, refused: ListenerTally, unrecorded: ListenerTally, };

/**
 * How often something has happened, and why it last did.
 */
export type ListenerTally = { count: number, last: Message | null, };

/**
 * A finding and the text to underline for it, in UTF-16 units as an editor counts.
 */
export type LocatedFinding = { from: number, to: number, finding: Finding, };

/**
 * A secret that is set but must be entered again.
 */
export type LostSecret = { 
/**
 * Names it and its owner.
 */
message: Message, } & ({ toolset: ToolsetId, slot: SecretSlot, } | { model: ModelId, });

export type McpClient = "claude_desktop" | "claude_code" | "cursor" | "vs_code" | "codex" | "gemini_cli" | "other";

/**
 * A body that is not text.
 */
export type Media = { mime_type: string, 
/**
 * Only an image's bytes are kept.
 */
base64: string | null, };

export type MergeSide = "mine" | "theirs";

export type Merged<T> = { value: T, 
/**
 * The base of the next merge.
 */
base: T, changes: Array<FieldChange>, };

/**
 * The code of a translated text, and its arguments. One named `count` or `…_count` is a number.
 */
export type Message = { code: string, args: { [key in string]: string }, };

export type Mode = "instant" | "wait_result" | "background";

export type Model = { id: ModelId, 
/**
 * What the user calls it. No two have the same.
 */
label: string, api: ModelApi, 
/**
 * It may have a query, but never a key.
 */
base_url: string, 
/**
 * What its server calls it.
 */
name: string, };

export type ModelApi = "openai" | "anthropic" | "gemini";

/**
 * What saving a form would come to.
 */
export type ModelCheck = { 
/**
 * `None` until the form can be saved.
 */
listed: ListedModel | null, 
/**
 * The stored key is for another origin.
 */
drops_key: boolean, 
/**
 * Warnings and notes. An error is told by saving.
 */
findings: Array<Finding>, };

/**
 * A whole answer, right or wrong.
 */
export type ModelChoice = { calls: Array<ChosenCall>, text: string, usage: TokenUsage | null, 
/**
 * Of the last request, without any wait before it.
 */
time_ms: number, exchange: Exchange, };

export type ModelEntry = { 
/**
 * Blank means its name.
 */
label: string, api: ModelApi, base_url: string, name: string, key: Secret | null, };

/**
 * The model was not reached, or gave no whole answer. That says nothing of what it would choose.
 */
export type ModelFault = { error: Problem, 
/**
 * Further prompts would end the same way.
 */
is_lasting: boolean, refused: Array<RefusedDefinition>, 
/**
 * What there is of an answer.
 */
text: string, usage: TokenUsage | null, time_ms: number, exchange: Exchange, };

export type ModelForm = { 
/**
 * `None` for a new one.
 */
id: ModelId | null, 
/**
 * With no key in it, the stored one stays.
 */
entry: ModelEntry, remove_key: boolean, };

/**
 * It is random, so it means the same model after a restore.
 */
export type ModelId = string;

export type ModelView = { loaded: Array<ToolId>, left_out: Array<LeftOutTool>, };

export type Models = { models: Array<ListedModel>, 
/**
 * It may have been deleted.
 */
chosen: ModelId | null, };

/**
 * What to do with a toolset whose name the vault already has.
 */
export type NameClash = "keep_both" | "replace";

export type NameSpelling = { 
/**
 * With its braces and any spaces.
 */
written: string, name: string, 
/**
 * For each time that it is written, whether that is in a JSON key, where it stays text.
 */
in_key: Array<boolean>, };

export type NamedTool = { id: ToolId, name: string, };

export type NoteScope = { "type": "vault" } | { "type": "toolset", id: ToolsetId, } | { "type": "tool", id: ToolId, };

export type Notice = { "type": "note", message: Message, } | { "type": "progress", done: number, total: number, } | { "type": "run", run: Run, } | { "type": "server", lines: Array<ServerLine>, };

/**
 * How to get a token.
 */
export type OAuth = { 
/**
 * Needed only while the key that would tell it is empty, as a user's name is after an import.
 */
grant: Grant | null, token_url: string, 
/**
 * Makes it the authorisation code grant, with PKCE.
 */
authorize_url: string, 
/**
 * Where the browser comes back to, on this computer. Empty stands for any free port.
 */
redirect_url: string, 
/**
 * Makes it the password grant, and the secret this user's password instead of the client's secret.
 */
username: string, client_id: string, scopes: Array<string>, 
/**
 * Further parameters that the provider wants, such as `audience`.
 */
parameters: { [key in string]: string }, 
/**
 * The client's id and secret go in the token request's body, not in its `Authorization` header.
 */
client_in_body: boolean, 
/**
 * The API takes the token as the query parameter `access_token`.
 */
token_in_query: boolean, };

export type OfferedTool = { 
/**
 * Absent in a file.
 */
id: ToolId | null, file_id: string, name: string, };

export type Omission = { tool: ToolId | null, why: Finding, };

export type OpenApp = { resource: AppResource, 
/**
 * Where its frame loads it from, if it can be shown.
 */
url: string | null, 
/**
 * The tool as MCP lists it.
 */
tool: JsonText | null, };

export type OpenForm = { toolset: ToolsetId, 
/**
 * `None` for a new tool that is not saved yet.
 */
id: ToolId | null, draft: Tool, secrets: Array<SecretEdit>, };

/**
 * A reference that has the cursor in it, finished or not.
 */
export type OpenName = { 
/**
 * The name up to the cursor.
 */
typed: string, 
/**
 * What a completion replaces on each side of the cursor.
 */
before: string, after: string, 
/**
 * It stands in JSON, outside a string.
 */
needs_quotes: boolean, };

export type OpenTrial = { trial: Trial, 
/**
 * Why it cannot be run, as when its tool has gone or the model does not see it.
 */
problem: Message | null, };

export type OpenedRun = { mark: RunMark, 
/**
 * Why it is not right.
 */
reasons: Array<Message>, prompt: string, system: string, 
/**
 * Its call can be sent as that of any Try.
 */
tried: Tried | null, failure: ModelFault | null, };

export type Operation = "explain" | "read" | "transform" | "trigger" | "write";

export type Outcome = { "type": "replied", reply: ShownReply, } | { "type": "failed", failure: Failure, } | { "type": "unknown" } | { "type": "not_sent" };

export type ParameterChange = "add" | "remove" | { "move_to": number } | { "name": string } | { "required": boolean } | { "description": string } | { "kind": ValueKind } | { "item_kind": ValueKind } | { "nullable": boolean } | { "choices": string } | { "default": string };

export type ParameterEdit = { 
/**
 * The row's index at each level. Unlike a name, it stays the same while the name is being typed.
 */
path: Array<number>, change: ParameterChange, };

export type ParameterRow = { pointer: string, name: string, 
/**
 * `None` where it is more than one type, such as a `$ref` or a union.
 */
kind: ValueKind | null, 
/**
 * What to show instead of such a type.
 */
summary: string, 
/**
 * An array's item type, where that is one type.
 */
item_kind: ValueKind | null, nullable: boolean, description: string, required: boolean, 
/**
 * The `enum` of the value, or of an array's items, one value a line. `None` where the list cannot edit one.
 */
choices: string | null, 
/**
 * Empty where there is none. `None` where the list cannot edit it.
 */
default: string | null, 
/**
 * The properties of an object, or of an array's objects.
 */
children: Array<ParameterRow> | null, 
/**
 * Its keywords that only the JSON Schema view shows.
 */
unshown: Array<string>, };

export type ParameterTable = { 
/**
 * By a row's pointer. Empty where the platform writes the request.
 */
sending: { [key in string]: Sending }, 
/**
 * The toolset's values that the tool sends beside its parameters.
 */
inherited: Array<FixedValue>, rows: Array<ParameterRow>, 
/**
 * The root's keywords that only the JSON Schema view shows.
 */
unshown: Array<string>, };

export type ParameterTypes = "json_schema" | "scalars";

export type PastedVariable = { name: string, value: string, is_credential: boolean, };

/**
 * Ordered from the loosest to the strictest.
 */
export type Permission = "always_allow" | "needs_approval" | "blocked";

export type PickedFor = "expectation" | "capture";

/**
 * A value in the tree of one of a run's texts.
 */
export type PickedValue = { 
/**
 * The held text.
 */
text: number, node: number, purpose: PickedFor, };

export type Placement = { place: HttpPlace, 
/**
 * Its name in the request, where that is not the argument's.
 */
name?: string, 
/**
 * Absent, this and `explode` take OpenAPI's defaults for the place.
 */
style?: HttpStyle, explode?: boolean, 
/**
 * Of its part in a multipart body.
 */
content_type?: string, };

/**
 * Its secrets are masked, and nothing of it is cut but the content of files.
 */
export type PlannedCall = { tool: string, method: string, url: string, 
/**
 * Those that the tool fixes, each as `Name: value`.
 */
headers: Array<string>, arguments: JsonText, 
/**
 * Where the tool's fixed values make it more than the arguments.
 */
body: string | null, };

export type PlannedProbe = { id: ProbeId, title: Message, 
/**
 * Why it cannot apply.
 */
skip: Message | null, };

export type PlatformId = "bridgemcp" | "senler" | "vapi" | "retell" | "custom" | "agentblit" | "drupal" | "mcp" | "http";

export type Preset = "hmac-body" | "standard-webhooks" | "github" | "stripe" | "slack" | "bridgemcp" | "senler" | "vapi" | "retell";

export type ProbeCall = { label: Message, run: Run, };

export type ProbeId = "valid" | "unsigned" | "wrong-secret" | "tampered" | "stale" | "raw-bytes" | "replay" | "wrong-tenant" | "event-id" | "bad-arguments" | "batch" | "old-secret" | "latency" | "leak";

export type ProbeReport = { id: ProbeId, result: Grade, title: Message, 
/**
 * What happened.
 */
message: Message, 
/**
 * How to mend it.
 */
fix: Message | null, 
/**
 * The one that decided the result comes first.
 */
calls: Array<ProbeCall>, };

export type Problem = { kind: ProblemKind, message: Message, field: string | null, pointer: string | null, };

/**
 * What went wrong, in the terms that decide an exit code or a dialog.
 */
export type ProblemKind = "input" | "conflict" | "failed" | "unreachable" | "vault" | "cancelled";

export type ProgramStatus = { program: ShownProgram, 
/**
 * It would start without a question.
 */
allowed: boolean, };

export type ProposedCase = { 
/**
 * The saved case that it would replace.
 */
saved: Case | null, case: Case, pointer: string, };

export type Protection = "keyring" | "passphrase";

export type Question = { "type": "confirm", message: Message, } | { "type": "approve", approval: Approval, } | { "type": "start", program: ShownProgram, } | { "type": "elicit", elicitation: Elicitation, };

export type ReadCommand = { command: Array<string>, 
/**
 * Those that stood before the program.
 */
variables: Array<PastedVariable>, findings: Array<Finding>, };

/**
 * What a run has more when its request was someone else's.
 */
export type Received = { arrival: Arrival, fit: Fit, proof: AuthCheck, 
/**
 * `proof` in words.
 */
proof_message: Message, 
/**
 * From the request that Tooldesk would send. A warning is one that a handler could notice.
 */
differences: Array<Finding>, 
/**
 * The request's headers that prove who sent it.
 */
marked_headers: Array<string>, 
/**
 * Pointers to the values that Tooldesk read in each body.
 */
marked_in_request: Array<string>, marked_in_reply: Array<string>, kept: Kept, };

export type ReceivedRequest = { method: string, path: string, headers: Array<Header>, 
/**
 * The names of those that the platform chose to send, and no client or tunnel added.
 */
telling_headers: Array<string>, body: string, };

export type Recipe = { 
/**
 * Values may hold `{signature}`, `{timestamp}` and `{id}`.
 */
headers: Array<Header>, 
/**
 * What is signed. It may hold `{body}`, `{timestamp}`, `{id}`, `{method}`, `{path}` and `{url}`.
 */
signed: string, algorithm: Algorithm, encoding: Encoding, key: KeyForm, timestamp: TimestampForm, 
/**
 * A guess that no real request has confirmed.
 */
assumed: boolean, };

/**
 * What the recipe editor shows for a toolset.
 */
export type RecipeEditor = { 
/**
 * The one that signs: the toolset's, or else its platform's.
 */
recipe: Recipe | null, preset: Preset | null, presets: Array<[Preset, Recipe]>, 
/**
 * The platform has a rule and does not publish it, so an edit is a guess at it. Elsewhere the user's recipe is the rule.
 */
is_unpublished: boolean, findings: Array<Finding>, };

export type RedactedHeader = { name: string, value: RedactedText, };

/**
 * A request without its secrets' values: safe to show and to store.
 */
export type RedactedRequest = { method: string, url: RedactedText, headers: Array<RedactedHeader>, body: RedactedText, };

export type RedactedText = Array<TextPiece>;

export type RefusedDefinition = { tool: OfferedTool, 
/**
 * The vendor's words, at the field and the place in the schema that they name.
 */
finding: Finding, };

export type Remark = { finding: Finding, rewrite: SchemaRewrite | null, };

/**
 * A past run, as the test panel takes it.
 */
export type Reopened = { toolset: ToolsetId, 
/**
 * It may name an environment that has gone, as `instance` may an instance.
 */
destination: Destination, 
/**
 * Its `uid`.
 */
instance: string | null, 
/**
 * Several in a batch.
 */
calls: Array<ReopenedCall>, };

export type ReopenedCall = { 
/**
 * `None` is the toolset's new tool, which is still not saved.
 */
tool: ToolId | null, arguments: JsonText, 
/**
 * The tool's saved schema, so that the arguments follow a parameter that is renamed from now on.
 */
schema: JsonText | null, 
/**
 * JSON pointers to the values that held a secret. They are left out, for the user to enter again.
 */
hidden: Array<string>, };

/**
 * What to import, with `refresh` set, to bring a toolset up to date.
 */
export type ReopenedSource = { input: ImportInput, 
/**
 * The one that its texts were last taken to be in.
 */
language: Language | null, has_token: boolean, };

/**
 * What the model gets of a JSON reply.
 */
export type ReplyFields = { 
/**
 * Pointers, in which `*` is every item or member. Without a list the model gets all; with an empty one, nothing.
 */
keep: Array<string> | null, };

export type ReplyRules = { rows: EnvelopeRows | null, 
/**
 * A reply that reports a failure does not show it.
 */
result: string | null, 
/**
 * One that reports a success seldom does.
 */
error: string | null, };

export type ResourceRequest = { "type": "read", uri: string, } | { "type": "list", cursor: string | null, } | { "type": "templates", cursor: string | null, };

export type Restored = { contents: BackupContents, 
/**
 * Under the names that they got here.
 */
toolsets: Array<ToolsetRow>, };

export type ResultBasis = string;

export type RetryPlan = { 
/**
 * Attempts after the first.
 */
count: number, 
/**
 * The pause before the first retry.
 */
delay_s: number, backoff: Backoff, except_statuses: Array<number>, };

export type RetryWindow = "none" | "5m" | "3h" | "1d";

export type Route = { url: string, secret: SecretSource | null, kind: SecretKind | null, };

/**
 * Where the secret comes from that a tool's calls need.
 */
export type RowSecret = "stored" | "from_source" | "missing";

/**
 * One press of Send, with its secrets masked.
 */
export type Run = { 
/**
 * Absent until history has it, and with `--file`.
 */
id: RunId | null, trigger: Trigger, state: RunState, 
/**
 * Unix milliseconds, as are all times.
 */
started_at: number, destination: Destination, 
/**
 * The instance's `id` at the time.
 */
instance: string | null, 
/**
 * Where it is absent, the instance's `id` was its `uid`.
 */
instance_uid: string | null, 
/**
 * The `uid` of the case that made it.
 */
case?: string, secret: SecretSource | null, 
/**
 * Each `--var` that it was made with, as it was typed.
 */
variables?: { [key in string]: string }, 
/**
 * The captured values in its URL and fixed values. A name that it was to capture itself has none.
 */
captured?: { [key in string]: JsonText | null }, 
/**
 * Several in a batch.
 */
calls: Array<Call>, 
/**
 * The `ui://` URI of each call's app at the time, by the call's index.
 */
apps?: { [key in string]: string }, 
/**
 * Several with retries or elicitation.
 */
exchanges: Array<Exchange>, 
/**
 * What it took to get their OAuth token.
 */
token_steps?: Array<TokenStep>, 
/**
 * The latest of what an MCP server said on the way.
 */
server_log?: Array<ServerLine>, 
/**
 * How many attempts the retry window allows.
 */
attempts_allowed: number, 
/**
 * When the next attempt is due, while the run is queued.
 */
next_attempt_at: number | null, findings: Array<Finding>, 
/**
 * A platform sent its request, and Tooldesk at most passed it on.
 */
received?: Received, 
/**
 * For the window: the texts of which this has only the start, by `reply/EXCHANGE`, `result/CALL`,
 * `result/CALL/BLOCK` or `result/CALL/meta`. `result/CALL/rest` is a list of the blocks that it leaves out.
 */
held?: { [key in string]: HeldText }, };

export type RunId = number;

export type RunMark = { verdict: RunVerdict, label: Message, };

export type RunRow = { id: RunId, toolset: ToolsetId, started_at: number, 
/**
 * Their names.
 */
tools: string, trigger: Trigger, state: RunState, status: number | null, duration_ms: number | null, destination: Destination, 
/**
 * The start of the first call's.
 */
arguments: string, };

export type RunState = "running" | "queued" | "succeeded" | "failed" | "cancelled" | "unknown" | "not_sent" | "invalid" | "refused" | "declined";

export type RunVerdict = "right" | "wrong_tool" | "no_tool" | "unwanted_tool" | "extra_call" | "invalid_arguments" | "other_arguments" | "not_json" | "error";

export type Runtime = "node" | "python";

export type Said = { "type": "text", text: string, } | { "type": "for_model", json: JsonText, };

export type SampleCall = { request: RedactedRequest, 
/**
 * What signed it, if it is signed.
 */
secret: string | null, reply: string, result: CallResult, findings: Array<Finding>, };

export type SampleReply = { status: number, 
/**
 * Without one, a reply that suits the envelope is made up.
 */
body: string | null, };

export type SavedTool = { id: ToolId, version: number, 
/**
 * About the secrets that were set.
 */
findings: Array<Finding>, };

export type SavedToolset = { version: number, 
/**
 * About the secrets that were set.
 */
findings: Array<Finding>, };

export type SchemaCompletion = { label: string, 
/**
 * For a keyword, the value to write after it: the part before the cursor and the part after.
 */
value: [string, string] | null, };

export type SchemaCompletions = { 
/**
 * What has been typed of the word, without its opening quote.
 */
typed: string, quoted: boolean, options: Array<SchemaCompletion>, };

export type SchemaFix = { 
/**
 * `None` for the toolset's own platform.
 */
target: LintTarget | null, 
/**
 * `None` for all that have a safe fix.
 */
finding: Finding | null, };

export type SchemaRewrite = { message: Message, 
/**
 * It is offered as a fix of the stored schema. Any other is made in exports only.
 */
safe: boolean, lossy: boolean, };

export type Score = { right: number, 
/**
 * The runs in which the model chose, rightly or not.
 */
judged: number, errors: number, };

/**
 * A value that can come in from the window, but cannot be printed or serialised.
 */
export type Secret = string;

/**
 * One change to a secret, made with the form that it stands in.
 */
export type SecretEdit = { 
/**
 * `None` is the tool that is being saved, which may have no id yet.
 */
owner: SecretOwner | null, kind: SecretKind, 
/**
 * `None` removes it. Removing `previous_signing` ends a rotation.
 */
value: Secret | null, };

/**
 * What a secret is for. One that signs is never sent, whatever the platform becomes.
 */
export type SecretKind = { "type": "signing" } | { "type": "previous_signing" } | { "type": "credential" } | { "type": "protected", instance: string, key: string, } | { "type": "client_secret" } | { "type": "password" } | { "type": "access_token" } | { "type": "tokens", audience: string, } | { "type": "registration", issuer: string, };

export type SecretOwner = { "type": "toolset" } | { "type": "tool", id: ToolId, } | { "type": "environment", id: string, } | { "type": "source", location: string, };

export type SecretScope = "tool" | "toolset";

/**
 * Where a secret belongs within its toolset.
 */
export type SecretSlot = { owner: SecretOwner, kind: SecretKind, };

/**
 * Which secret a call used.
 */
export type SecretSource = { "type": "unsaved" } | { "type": "stored", owner: SecretOwner, } | { "type": "variable", name: string, };

/**
 * How a secret is written where it stands.
 */
export type SecretSpelling = { "type": "plain" } | { "type": "json" } | { "type": "url" } | { "type": "basic", username: string, } | { "type": "escaped_basic", username: string, };

/**
 * All that the window ever learns of a stored secret.
 */
export type SecretState = "not_set" | "in_keyring" | "sealed" | "unreadable";

export type SecretStatus = { slot: SecretSlot, state: SecretState, };

export type SeenTool = { name: string, description: string, schema: JsonText, };

/**
 * One value in an import. It never has the whole of one that is, or might be, a credential.
 */
export type SeenValue = { 
/**
 * What a ruling knows it by, as `query:sig`.
 */
key: string, spot: ValueSpot, name: string, shown: string, 
/**
 * Why it was taken for a credential, before any ruling.
 */
reason: CredentialReason | null, ruling: CredentialRuling | null, fate: ValueFate, };

export type SendRequest = { toolset: ToolsetId, 
/**
 * Several make a batch.
 */
calls: Array<CallRequest>, destination: Destination, 
/**
 * Its `uid`.
 */
instance: string | null, 
/**
 * The form's unsaved secrets.
 */
secrets: Array<SecretEdit>, validate: boolean, 
/**
 * Builds and signs the request without sending it.
 */
dry_run: boolean, };

/**
 * How one parameter gets into the request.
 */
export type Sending = { 
/**
 * `None` for a member of another parameter.
 */
placed: ArgumentPlace | null, 
/**
 * The places on offer.
 */
places: Array<HttpPlace>, 
/**
 * Who may set it.
 */
setters: Array<Setter>, 
/**
 * The index of the tool's own value for it.
 */
own: number | null, 
/**
 * The toolset's value for it.
 */
inherited: FixedValue | null, 
/**
 * What would fix it for all tools, if that is possible.
 */
for_toolset: FixedValue | null, 
/**
 * It is a file, or a list of them.
 */
is_file: boolean, 
/**
 * The body can carry a file, and a list of them.
 */
takes_file: boolean, takes_files: boolean, };

export type SendingChange = { "set_by": Setter } | { "place": HttpPlace } | { "wire_name": string } | { "style": HttpStyle } | { "explode": boolean } | { "content_type": string } | { "file": { several: boolean, } };

export type SentCall = { 
/**
 * Absent if history could not take it.
 */
run: RunId | null, state: RunState, ok: boolean, 
/**
 * Empty where the model reads nothing, as with a background operation.
 */
model_text: string, };

/**
 * What a client would be offered, for the window.
 */
export type ServedTools = { listed: number, 
/**
 * The listed tools that `--allow` can approve.
 */
needing_approval: Array<NamedTool>, 
/**
 * First for errors, which are to be mended, then by the user's choice.
 */
left_out: Array<Omission>, without_output_schema: Array<Omission>, };

export type ServerLine = { 
/**
 * Unix milliseconds.
 */
at: number, 
/**
 * Masked, and cut to a length that can be read.
 */
text: string, } & ({ "kind": "progress", percent: number | null, } | { "kind": "log", level: string, } | { "kind": "standard_error" } | { "kind": "stray_output" } | { "kind": "message" });

export type ServerRow = { 
/**
 * Its name in the file. A pick names it so.
 */
key: string, change: ImportChange, 
/**
 * Its URL, or its command as one line.
 */
address: string, is_program: boolean, folder: string, 
/**
 * Its headers or variables. A protected one has no value.
 */
fixed: Array<FixedValue>, 
/**
 * Its client does not start it.
 */
is_disabled: boolean, 
/**
 * The toolset has no tools yet.
 */
needs_sync: boolean, 
/**
 * The secrets that are still to be set. The toolset's own has no name.
 */
unset: Array<string | null>, values: Array<SeenValue>, findings: Array<Finding>, };

export type SessionStatus = { "state": "not_connected" } | { "state": "connecting" } | { "state": "connected", 
/**
 * Its name and version, and the revision that was agreed.
 */
server: string, 
/**
 * It has said so since its tools were last read.
 */
tools_changed: boolean, } | { "state": "ended", why: Message, 
/**
 * Neither the user nor a change of settings ended it.
 */
failed: boolean, };

export type Setter = "model" | "fixed" | "protected" | "nobody";

/**
 * A part of the toolset's settings. Name, platform, language and environments are always there.
 */
export type Setting = "base_url" | "command" | "dashboard_url" | "envelope" | "auth" | "oauth" | "oauth_discovery" | "signing" | "reserved_names" | "sync";

export type SetupChoices = { client: McpClient, 
/**
 * Without it the client starts the server, on standard input and output.
 */
port: number | null, 
/**
 * For `--allow`. One that has gone, or no longer needs approval, is passed over.
 */
allowed: Array<ToolId>, };

export type Severity = "error" | "warning" | "note";

export type SheetRow = { label: Message, value: SheetValue, };

export type SheetValue = { "type": "text", text: string, } | { "type": "choice", choice: Message, };

export type ShownIncoming = { run: Run, received: Received, 
/**
 * With the names that its tools have now.
 */
row: IncomingRow, duration_ms: number | null, request: ReceivedRequest, 
/**
 * Changes with all that its lesson is drawn from.
 */
revision: string, 
/**
 * The first call's, if the toolset has it.
 */
tool: ToolId | null, marks: IncomingMarks, };

export type ShownProfile = { 
/**
 * Its calls go in an envelope.
 */
webhook: boolean, can_listen: boolean, 
/**
 * The recipes to start from, where it can sign and has none of its own.
 */
presets: Array<Preset>, handler_code: boolean, 
/**
 * Its calls go in a session with the server.
 */
sessions: boolean, id: PlatformId, label: string, 
/**
 * It calls from the internet, so it could not reach a local address.
 */
hosted: boolean, 
/**
 * The fields that its own console has. The form says of any other that it stays in Tooldesk.
 */
fields: Array<ToolField>, 
/**
 * The HTTP methods on offer, where a tool has a choice.
 */
methods: Array<string>, settings: Array<Setting>, ids: Array<EnvelopeId>, 
/**
 * A new toolset's authentication is a signature, until the user chooses another.
 */
starts_signed: boolean, 
/**
 * Whose secret the form edits.
 */
secret_scope: SecretScope, parameter_types: ParameterTypes, 
/**
 * The language that the model reads, where the platform fixes it.
 */
model_language: Language | null, 
/**
 * The attempt timeouts on offer, in seconds, where the console has a list of them.
 */
timeouts: Array<number>, 
/**
 * A new tool's timeout, and every call's where the user has no choice.
 */
timeout_s: number, 
/**
 * The names of the ways in which its own sources write the envelope.
 */
variants: Array<string>, };

/**
 * Each text but the toolset's name is quoted as a shell's word, with escapes for what could not be seen. Nothing is cut.
 */
export type ShownProgram = { toolset: string, 
/**
 * The program, then each argument.
 */
command: Array<string>, folder: string, variables: Array<ShownVariable>, 
/**
 * About what is hidden.
 */
findings: Array<Finding>, };

export type ShownReply = { 
/**
 * A program's has [`NO_STATUS`], and its reason is `result`, `error`, or `sent` where no answer is due.
 */
status: number, reason: string, headers: Array<Header>, 
/**
 * Empty if it is not text.
 */
body: string, media?: Media, 
/**
 * Bytes after decompression, before any cut.
 */
size: number, 
/**
 * History has kept only the start of the body, or has left its image out.
 */
cut?: boolean, };

export type ShownToolset = { 
/**
 * Several calls can share one request.
 */
batches: boolean, id: ToolsetId, version: number, toolset: Toolset, };

export type ShownVariable = { name: string, 
/**
 * `None` where it is protected.
 */
value: string | null, };

/**
 * A sign-in that failed has steps too, which show where.
 */
export type SignInReport = { token: TokenStatus | null, problem: Problem | null, steps: Array<TokenStep>, };

export type SignatureExamination = { 
/**
 * Whose secret was tried, if there is one.
 */
secret: SecretSource | null, tool: string | null, lesson: Lesson, verdict: SignatureVerdict, message: Message, 
/**
 * The recipe behind the signature; after a mistake, the one that the signer followed otherwise.
 */
recipe: Recipe | null, preset: Preset | null, 
/**
 * The recipe reproduces the request as it is, and would change or confirm the toolset's.
 */
adoptable: boolean, findings: Array<Finding>, method: string, header_count: number, body_bytes: number, };

/**
 * How one request's signature was made.
 */
export type SignatureTrace = { recipe: Recipe, timestamp: string, id: string, body_bytes: number, signature: string, };

export type SignatureVerdict = "matches" | "found" | "mistake" | "no_match" | "no_signature" | "no_secret" | "credential";

/**
 * An entry that should have been a tool and is malformed.
 */
export type SkippedEntry = { 
/**
 * Its name, or else where it is in the file.
 */
name: string, reason: Message, };

export type SourceKind = "catalogue" | "url" | "file";

/**
 * It only fills in the form.
 */
export type StartingPoint = { label: string, api: ModelApi, base_url: string, 
/**
 * Shows how this server spells a model's name.
 */
example_name: string, };

/**
 * One status, or all of a hundred, as `5xx`.
 */
export type Statuses = number | string;

export type StoredRun = { toolset: ToolsetId, 
/**
 * One for each call. A tool may have been deleted since.
 */
tools: Array<ToolId>, run: Run, };

export type StoredTool = { id: ToolId, toolset: ToolsetId, version: number, entry: ToolEntry, };

export type Stretch = { text: string, marked: boolean, };

/**
 * What the user has decided beforehand.
 */
export type SyncDecisions = { choices: { [key in string]: MergeSide }, 
/**
 * The catalogue wins over the user's edits and deletions.
 */
theirs: boolean, 
/**
 * The names of left-out tools to take after all.
 */
take: Array<string>, };

export type SyncMode = "probe" | "preview" | "apply" | "prune";

export type SyncReport = { 
/**
 * The catalogue was read, and nothing breaches the contract.
 */
ok: boolean, 
/**
 * The changes were saved.
 */
applied: boolean, url: string, 
/**
 * What an MCP server calls itself, and its revision.
 */
server: string, 
/**
 * How many entries the catalogue has, if it was read.
 */
listed: number | null, 
/**
 * Why it could not be read. The findings say more.
 */
failure: ProblemKind | null, 
/**
 * The request that failed, or the probe if that was all.
 */
exchange: Exchange | null, 
/**
 * What it took to get an OAuth token.
 */
token_steps?: Array<TokenStep>, 
/**
 * About the toolset and the catalogue as a whole.
 */
findings: Array<Finding>, 
/**
 * Those with errors or warnings first, then the other differences.
 */
tools: Array<SyncedTool>, };

/**
 * What the window shows before a sync.
 */
export type SyncState = { synced_at: number | null, 
/**
 * The platform probes the URL without a key.
 */
probes: boolean, };

export type SyncStatus = "added" | "changed" | "removed" | "skipped" | "unlisted" | "left_out" | "unchanged";

export type SyncedTool = { name: string, status: SyncStatus, 
/**
 * Absent where the toolset does not have the tool.
 */
id: ToolId | null, cases: number, diff: Array<DiffLine>, fields: Array<FieldChange>, findings: Array<Finding>, };

export type TableEdit = { "list": ParameterEdit } | { "sending": { path: Array<number>, change: SendingChange, } } | { "offer": number } | { "method": string } | { "body": BodyKind };

export type Tally = { passed: number, warned: number, failed: number, skipped: number, };

/**
 * One cell of that table.
 */
export type TextEdit = { id: ToolId, field: TextField, language: Language, text: string, };

export type TextField = "title" | "description" | "response_description";

export type TextPart = { text: string, 
/**
 * Of the whole text.
 */
characters: number, };

export type TextPiece = { "type": "text", text: string, } | { "type": "secret", kind: SecretKind, spelling: SecretSpelling, 
/**
 * A protected value's name, where that is not its key.
 */
name?: string, } | { "type": "file", size: number, };

/**
 * One tool's line in the table of texts.
 */
export type TextRow = { id: ToolId, name: string, title: Bilingual, description: Bilingual, response_description: Bilingual, 
/**
 * The system name as English words, to start a title from.
 */
suggested_title: string, 
/**
 * The texts that the platform needs and the tool lacks, as `title.ru`.
 */
missing: Array<string>, };

/**
 * How much of a field the model gets.
 */
export type Tick = "all" | "part" | "none";

export type TimestampForm = "seconds" | "milliseconds" | "iso8601";

export type Timings = { dns_ms: number, 
/**
 * With TLS. `None` when an open connection was reused.
 */
connect_ms: number | null, first_byte_ms: number, download_ms: number, };

/**
 * The saved settings of a tool, or else of the toolset, at one destination.
 */
export type TokenOwner = { toolset: ToolsetId, tool: ToolId | null, destination: Destination, };

export type TokenPurpose = "request" | "refresh" | "rejected" | "challenge" | "resource_metadata" | "provider_metadata" | "registration" | "client_check" | "authorization" | "revocation";

export type TokenState = "signed_out" | "not_fetched" | "renews" | "ends";

export type TokenStatus = { grant: Grant, state: TokenState, 
/**
 * Unix milliseconds: when the token renews, or else when it ends. Its provider may not have told.
 */
until: number | null, 
/**
 * Whose token it is, where that was discovered.
 */
issuer: string | null, };

/**
 * An exchange that came before a call's own, for the sake of its token.
 */
export type TokenStep = { purpose: TokenPurpose, exchange: Exchange, };

/**
 * As the server counted them. Cached and thinking tokens are included.
 */
export type TokenUsage = { input: number, output: number, };

/**
 * Every platform's fields side by side, so that changing a toolset's platform loses none.
 */
export type Tool = { 
/**
 * The system name. For Drupal it is the config's `id`.
 */
name: string, title: Bilingual, description: Bilingual, response_description: Bilingual, 
/**
 * Senler's technical description and Drupal's override: the model reads it instead of `description`.
 */
agent_description: string, url: string, 
/**
 * The only stored form of the parameters.
 */
input_schema: JsonText, output_schema: JsonText | null, enabled: boolean, permission: Permission, execution: Execution, 
/**
 * For a platform that counts retries. One that has windows for them reads `execution`.
 */
retries: RetryPlan, 
/**
 * The body is the arguments alone.
 */
arguments_at_root: boolean, 
/**
 * The platform asks the model's vendor to hold the arguments to the schema.
 */
strict: boolean, 
/**
 * What the user says that the tool does. Until they say, it counts as modifying.
 */
operation: Operation | null, destructive: boolean, 
/**
 * The hints that an MCP server or file declared.
 */
hints: Hints, configurable: boolean, allow_multiple: boolean, instances: Array<Instance>, app: AppLink, http: HttpBinding, reply: ReplyFields, drupal: DrupalConfig, 
/**
 * By format: the imported entry's keys that Tooldesk does not edit, written back on export.
 */
other_keys: { [key in string]: JsonText }, 
/**
 * A live catalogue lists it.
 */
synced: boolean, 
/**
 * The name that a live catalogue lists it under, where that is not its system name.
 */
listed_name: string, };

/**
 * What the list shows beside a tool.
 */
export type ToolBadges = { id: ToolId, 
/**
 * The kind of secret that its calls use, if that secret is set.
 */
secret: SecretKind | null, 
/**
 * That secret is lost, or in a keyring that does not open, so no call can use it.
 */
secret_unreadable: boolean, 
/**
 * Errors that make it incomplete for its platform.
 */
problems: number, 
/**
 * On a platform where each tool has its own.
 */
method: string | null, };

/**
 * What the tool form shows beside the fields as the user types.
 */
export type ToolCheck = { findings: Array<Finding>, 
/**
 * The name that the model calls.
 */
wire_name: string, 
/**
 * The form field whose text the model reads.
 */
model_field: string, secret_kind: SecretKind | null, 
/**
 * Whose secret the form edits.
 */
secret_scope: SecretScope, 
/**
 * When each attempt falls, in seconds from the first.
 */
attempt_offsets: Array<number>, 
/**
 * The pause before each retry, where the envelope has them.
 */
retry_waits_s: Array<number>, };

export type ToolCost = { 
/**
 * A file's tool has none.
 */
id: ToolId | null, name: string, tokens: number, };

/**
 * A tool with what travels beside it in a file.
 */
export type ToolEntry = { tool: Tool, 
/**
 * Its `id` in a toolset file: the name that it was made with. Empty stands for the present name.
 */
file_id: string, cases: Array<Case>, 
/**
 * Its calls were signed or authenticated where it came from, so a missing secret is an error.
 */
signed: boolean, };

/**
 * A part of the tool form. The system name and the parameters are on every form.
 */
export type ToolField = "title" | "description" | "second_language" | "response_description" | "agent_description" | "url" | "enabled" | "execution" | "timeout" | "async" | "strict" | "retry_count" | "backoff" | "method" | "arguments_at_root" | "instances" | "permission" | "app" | "hints" | "http_binding" | "fixed_values" | "reply" | "drupal_plugin";

export type ToolId = number;

export type ToolPage = { 
/**
 * How many tools match, on all pages.
 */
total: number, rows: Array<ToolRow>, };

/**
 * The fields of a tool that its parameters depend on.
 */
export type ToolParameters = { input_schema: JsonText, url: string, http: HttpBinding, };

export type ToolRow = { id: ToolId, name: string, 
/**
 * For a tool with no title, the start of its description.
 */
title: Bilingual, enabled: boolean, };

export type ToolSave = { toolset: ToolsetId, 
/**
 * `None` creates the tool.
 */
id: ToolId | null, 
/**
 * The version that the form was opened on. Without it, the save wins over any other.
 */
version: number | null, tool: Tool, secrets: Array<SecretEdit>, };

/**
 * A definition that a later save replaced.
 */
export type ToolVersion = { version: number, replaced_at: number, };

/**
 * The settings that a group of tools shares: a BridgeMCP agent, a Senler application, a connector or a server.
 */
export type Toolset = { name: string, platform: PlatformId, 
/**
 * The language that the model reads, where the platform does not fix it.
 */
language: Language, 
/**
 * The ids that the envelope carries. Those of other platforms stay when the platform changes.
 */
ids: { [key in string]: string }, base_url: string, 
/**
 * A program to start and its arguments, in place of `base_url`.
 */
command: Array<string>, 
/**
 * Where that program runs.
 */
folder: string, dashboard_url: string, 
/**
 * The user's own, on a platform that has none.
 */
envelope: Envelope | null, 
/**
 * Which of its envelope's variants the platform was seen to send. Empty while that is assumed.
 */
envelope_variant: string, 
/**
 * Replaces the platform's own recipe, where the platform allows that.
 */
signing: Recipe | null, 
/**
 * Applies where the platform leaves the choice to the user.
 */
auth: Auth, 
/**
 * What `{{name}}` stands for. They are plain text, and no place for a secret.
 */
variables: { [key in string]: JsonText }, 
/**
 * For each tool that has their place, and no value of its own there.
 */
fixed: Array<FixedValue>, environments: Array<Environment>, 
/**
 * Names that the agent already has from elsewhere, such as its Virtual MCP.
 */
reserved_names: Array<string>, 
/**
 * Where the user has overruled what imports take for a credential.
 */
credentials: { [key in string]: CredentialRuling }, };

/**
 * What the settings form shows beside the fields.
 */
export type ToolsetCheck = { findings: Array<Finding>, 
/**
 * The kind of secret that its calls use, if any.
 */
secret_kind: SecretKind | null, 
/**
 * The recipe that signs them, if they are signed.
 */
recipe: Recipe | null, };

export type ToolsetCost = { tokens: number, 
/**
 * The tools that the model gets, the costliest first.
 */
tools: Array<ToolCost>, };

export type ToolsetId = number;

export type ToolsetRow = { id: ToolsetId, name: string, platform: PlatformId, tools: number, };

export type ToolsetSource = { kind: SourceKind, 
/**
 * It holds no secret. A catalogue's is empty until the toolset has a base URL.
 */
location: string, 
/**
 * The file's name, or the server's.
 */
label: string, };

/**
 * Where a node is drawn.
 */
export type TreeLine = { node: number, depth: number, 
/**
 * Among its parent's children.
 */
place: number, parent_row: number | null, 
/**
 * `None` if it has no children.
 */
open: boolean | null, };

export type TreeMatch = { count: number, 
/**
 * Which of the matches it is, from 0.
 */
number: number, row: number, 
/**
 * With the way to it open.
 */
folds: Folds, };

export type TreePage<Row> = { total: number, first: number, rows: Array<Row>, };

export type Trend = { 
/**
 * Oldest first.
 */
points: Array<TrendPoint>, failures: number, 
/**
 * Of the calls that got a reply, as is `p95_ms`.
 */
median_ms: number | null, p95_ms: number | null, };

export type TrendPoint = { run: RunId, started_at: number, duration_ms: number, failed: boolean, };

/**
 * A saved prompt, with what a model should choose for it. Its texts are never expanded.
 */
export type Trial = { 
/**
 * Its id in the vault. Files do not have it.
 */
uid: string, prompt: string, 
/**
 * The system prompt, or empty.
 */
system: string, expect: TrialExpect, 
/**
 * The share of right runs that is enough to pass.
 */
share: number, };

export type TrialChange = { 
/**
 * In runs, or in percentage points where their number differs.
 */
label: string, direction: ChangeDirection, message: Message, };

export type TrialExpect = { 
/**
 * Without one, no tool should be called.
 */
tool: ExpectedTool | null, arguments: JsonText | null, };

export type TrialLanguages = { id: string, prompt: string, en: Score, ru: Score, };

export type TrialResult = { id: string, prompt: string, expected: TrialTool | null, 
/**
 * Why it cannot be run.
 */
problem: Message | null, 
/**
 * One that has not ended is absent.
 */
runs: Array<RunMark | null>, score: Score, state: TrialState, 
/**
 * Why its runs no longer count.
 */
outdated: Message | null, change: TrialChange | null, confusions: Array<Confusion>, };

export type TrialResults = { language: Language, is_bilingual: boolean, running: boolean, trials: Array<TrialResult>, 
/**
 * Of the results that are not out of date.
 */
score: Score, grade: Grade | null, headline: Message | null, 
/**
 * Since the definitions were last edited.
 */
change: Message | null, notes: Array<Message>, confusions: Array<Confusion>, languages: LanguageComparison | null, };

export type TrialState = "not_run" | "running" | "unfinished" | "passed" | "failed" | "error";

export type TrialTool = { 
/**
 * Absent in a file, and for a name that the model made up.
 */
id: ToolId | null, name: string, };

export type TrialsEnd = { 
/**
 * What made the remaining runs pointless. No trial's results have it.
 */
stopped: ModelFault | null, };

export type Tried = { id: TryId, model: Model, prompt: string, system: string, 
/**
 * Each but the first is the model's answer to the results of the one before.
 */
steps: Array<TryStep>, };

export type Trigger = "window" | "terminal" | "case" | "serve" | "app" | "try" | "incoming";

/**
 * It means nothing after a restart.
 */
export type TryId = number;

export type TryOutcome = { "type": "chose", tried: Tried, } | { "type": "failed", fault: ModelFault, };

export type TryStep = { choice: ModelChoice, 
/**
 * For the first of its calls, as far as they have been dealt with.
 */
sent: Array<SentCall>, 
/**
 * The calls were dealt with, and the model then gave no answer.
 */
failure: ModelFault | null, };

/**
 * What the test panel holds for one call.
 */
export type TypedArguments = { arguments: JsonText, 
/**
 * The schema whose names they use.
 */
written_for: JsonText, 
/**
 * The values of removed parameters, by pointer. They are never sent, and come back if their parameter does.
 */
set_aside: JsonText, };

export type UnusedSecret = { slot: SecretSlot, 
/**
 * The name that a protected value had last.
 */
name: string | null, 
/**
 * Says what it was for.
 */
message: Message, };

export type ValueDetail = { pointer: string, 
/**
 * More of a scalar than its row has.
 */
text: string | null, };

/**
 * What an import does with a value.
 */
export type ValueFate = "ordinary" | "secret" | "dropped" | "stays" | "unset";

export type ValueKind = "string" | "number" | "integer" | "boolean" | "array" | "object" | "null" | "any";

export type ValueRow = { line: TreeLine, 
/**
 * An item of a list has none.
 */
key: string | null, value: Glimpse, };

/**
 * Where a value stands.
 */
export type ValueSpot = "host" | "path" | "query" | "header" | "cookie" | "body" | "env" | "variable" | "argument" | "user" | "example" | "case" | "text";

/**
 * A name that a field can use.
 */
export type VariableInScope = { name: string, 
/**
 * Absent where a case has yet to capture it, or only other environments have it.
 */
value: JsonText | null, set_by: VariableSetBy | null, 
/**
 * Its environment, or each `tool / case` that captures it. Where nothing sets it, the environments that would.
 */
from: Array<string>, };

/**
 * In the order in which they win.
 */
export type VariableSetBy = "option" | "capture" | "environment" | "toolset";

export type VaultState = { "type": "open", status: VaultStatus, } | { "type": "closed", problem: Problem, way_in: WayIn, };

export type VaultStatus = { protection: Protection, folder: string, recovery_key_saved: boolean, 
/**
 * As of the last look.
 */
secrets_lost: boolean, };

export type WaitingChange = { 
/**
 * Stands for these very values, so that a consent never applies to others.
 */
key: string, kind: WaitingKind, 
/**
 * Absent for the toolset's settings.
 */
tool: string | null, message: Message, };

export type WaitingKind = "permission" | "origin" | "command";

/**
 * What a closed vault can offer, besides trying again.
 */
export type WayIn = "new_passphrase" | "passphrase" | "recovery_key" | "start_over" | "none";

export type WrittenCommand = { line: string, 
/**
 * The program and each argument, as a consent shows them.
 */
words: Array<string>, };
