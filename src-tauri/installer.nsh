; Tauri installs into %LOCALAPPDATA%\Tooldesk, which is the vault's folder, since Windows ignores case.
; Whoever clears away the program's folder must not take the vault with it.

Function LeaveVaultFolder
  ${If} $INSTDIR == "$LOCALAPPDATA\tooldesk"
    StrCpy $INSTDIR "$LOCALAPPDATA\Programs\Tooldesk"
  ${EndIf}
FunctionEnd

; For the folder that the installer proposes.
!define MUI_CUSTOMFUNCTION_GUIINIT LeaveVaultFolder

; For a silent install, and for a folder that the user typed.
!macro NSIS_HOOK_PREINSTALL
  Call LeaveVaultFolder
  SetOutPath $INSTDIR
  ; What an earlier installer put beside the vault.
  !insertmacro CheckIfAppIsRunning "$LOCALAPPDATA\tooldesk\${MAINBINARYNAME}.exe" "${PRODUCTNAME}"
  Delete "$LOCALAPPDATA\tooldesk\${MAINBINARYNAME}.exe"
  Delete "$LOCALAPPDATA\tooldesk\uninstall.exe"
!macroend
