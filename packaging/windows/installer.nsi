; Installs for the current user alone, so it needs no administrator.
; package.sh defines VERSION, FILES (the folder to pack), REMOVALS (a line to delete each of those files) and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Trainscope"

Name Trainscope
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Trainscope"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!include MUI2.nsh
!define MUI_ICON trainscope.ico
!define MUI_UNICON trainscope.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\trainscope-window.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString DataStays ${LANG_ENGLISH} "Trainscope will be removed. Your workspace, copies of logs and downloads stay."
LangString DataStays ${LANG_SIMPCHINESE} "将卸载 Trainscope。工作区、日志副本和已下载的文件都会保留。"
LangString StillOpen ${LANG_ENGLISH} "Trainscope is running. Close it, and try again."
LangString StillOpen ${LANG_SIMPCHINESE} "Trainscope 正在运行。请先关闭它，然后重试。"

; Both programs load this library, and a loaded file cannot be deleted.
!macro WaitUntilClosed
    again:
    ClearErrors
    Delete "$INSTDIR\Qt6Core.dll"
    IfErrors 0 closed
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDRETRY again
    Abort "$(StillOpen)"
    closed:
!macroend

Section
    !insertmacro WaitUntilClosed
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    CreateShortcut "$SMPROGRAMS\Trainscope.lnk" "$INSTDIR\trainscope-window.exe"
    SetOutPath "$PROFILE"
    CreateShortcut "$SMPROGRAMS\Trainscope Prompt.lnk" "$SYSDIR\cmd.exe" '/k set "PATH=%PATH%;$INSTDIR"'

    WriteRegStr HKCU "${ENTRY}" DisplayName Trainscope
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\trainscope-window.exe"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

; It deletes by name, so whatever else the user keeps in the folder stays.
Section Uninstall
    !insertmacro WaitUntilClosed
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Trainscope.lnk"
    Delete "$SMPROGRAMS\Trainscope Prompt.lnk"
    DeleteRegKey HKCU "${ENTRY}"
SectionEnd
